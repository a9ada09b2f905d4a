"""What `read_table` and `look_over` print when standard output is not UTF-8."""

import os

import pytest

import linreg_helpers as lh
from tests.support.streams import capture_stdout


def test_read_table_escapes_column_name_in_cp1252_stream(tmp_path):
    path = tmp_path / "δ.csv"
    path.write_text("é,Ω\n1,2\n3,?\n5,7\n", encoding="utf-8")
    # The note on missing values names the column Ω, which cp1252 cannot encode.
    assert r"`\u03a9`" in capture_stdout(lambda: lh.read_table(path))


def test_report_transliterates_alpha_in_cp1252_stream():
    report = lh.look_over(lh.load_auto_mpg(), "mpg", ["weight"])
    assert "alpha" in capture_stdout(lambda: print(report))


@pytest.mark.skipif(os.name == "nt", reason="Windows expands any ~name to a directory in Users")
def test_read_table_rejects_unknown_home_directory():
    with pytest.raises(FileNotFoundError, match=r"x\.csv"):
        lh.read_table("~nouser/x.csv")
