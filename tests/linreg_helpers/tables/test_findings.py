"""Every suggested setting runs when it is pasted into lesson 15's settings cell."""

import ast
import re
import warnings
import zipfile
from pathlib import Path

import pytest

import linreg_helpers as lh
from linreg_helpers import tables
from linreg_helpers.tables.findings import TableError
from linreg_helpers.tables.messages import TEMPLATES
from tests.linreg_helpers.tables.test_sample_files import SAMPLES
from tests.support.tables import FILES

SUGGESTION = re.compile(r"(?m)^\s+((?:path|target|kinds|options) = .*)$")
NAME_WITH_SPECIAL_CHARACTERS = 'driver\'s "x" \\ {0} ' + "long " * 20 + "name"
QUOTED_NAME = '"' + NAME_WITH_SPECIAL_CHARACTERS.replace('"', '""') + '"'


def build_csv(cells, footer=""):
    """Return a table with `cells` under an awkward name, beside a feature `z` and a target `y`."""
    rows = [f"{cell},{i * 7 % 11},{i * i % 13}\n" for i, cell in enumerate(cells)]
    return f"{QUOTED_NAME},z,y\n{''.join(rows)}{footer}"


# A finding's kind, then a file that causes it and any settings beside the target `y`.
CASES = {
    "ambiguous_decimal": (FILES / "ambiguous_thousands.csv", {}),
    "wrong_decimal": (build_csv([7.6, 7.55, 7.1, 6.9]), {"options": {"decimal": ","}}),
    "column_on_other_sheet": (FILES / "target_on_shorter_sheet.xlsx", {"target": "price"}),
    "similar_column": (build_csv(range(9)), {"target": "Y"}),
    "summary_rows": (FILES / "total_on_top.csv", {"target": "price"}),
    "unsupported_summary": (build_csv("abcdef", "Total,1,2\n"), {}),
    "stays_text": (build_csv([*range(9), "tbd", "x"]), {"options": {"na_values": ["x"]}}),
    "unparsed_as_missing": (build_csv([*range(15), *range(15), "tbd"]), {}),
    "unparsed": (build_csv([*range(15), *range(15), "<1", "<1"]), {"kinds": {"z": "category"}}),
    "unclear_date_order": (build_csv([f"0{i}/01/2020" for i in range(1, 9)]), {}),
    "dates": (build_csv(range(20200101, 20200109)), {}),
    "mostly_empty": (build_csv([1, 5, 2, 8, *[""] * 6]), {}),
    "label": (build_csv("aabbcdefgh"), {}),
    "merged_spellings": (build_csv("aaAbbbaAb"), {}),
    "marker": (FILES / "sentinel_minus_200.csv", {"target": "temp"}),
    "possible_marker": (FILES / "real_price_999.csv", {"target": "price"}),
    "archive_member": (None, {}),
}


def run_settings(settings, capsys):
    """Run lesson 15's two calls. Return the text that a notebook shows, and whether they ran."""
    capsys.readouterr()
    with warnings.catch_warnings(record=True, action="always") as records:
        try:
            table = lh.read_table(settings["path"], **settings["options"])
            report = lh.look_over(table, settings["target"], None, settings["kinds"])
            lines, has_run = [repr(report)], True
        except TableError as error:
            lines, has_run = error._render_traceback_(), False
    lines = [capsys.readouterr().out, *(str(record.message) for record in records), *lines]
    return "\n".join(lines), has_run


def assert_suggestions_run(settings, capsys):
    """Paste each suggestion in turn, and return the text that held them."""
    text, _ = run_settings(settings, capsys)
    for line in set(SUGGESTION.findall(text)):
        pasted = dict(settings)
        exec(line, {}, pasted)
        new_text, has_run = run_settings(pasted, capsys)
        assert has_run and new_text != text, (line, new_text)
        for variable in ("options", "kinds"):
            assert settings[variable].keys() <= pasted[variable].keys(), line
    return text


@pytest.mark.parametrize("kind", CASES)
def test_suggested_setting_runs_and_changes_the_result(kind, tmp_path, capsys):
    source, overrides = CASES[kind]
    path = source if isinstance(source, Path) else tmp_path / "data.csv"
    if source is None:
        with zipfile.ZipFile(path := tmp_path / "it's.zip", "w") as archive:
            archive.writestr("about.txt", "Houses")
            archive.writestr("train.csv", build_csv(range(9)))
    elif isinstance(source, str):
        path.write_text(source)
    settings = {"path": path, "target": "y", "options": {}, "kinds": {}} | overrides
    text = assert_suggestions_run(settings, capsys)
    longest_phrase = max(re.split(r"\{[^}]*\}", TEMPLATES[kind]), key=len)
    assert longest_phrase.strip() in " ".join(text.split())
    assert SUGGESTION.search(text)


@pytest.mark.parametrize(("name", "target"), [sample[:2] for sample in SAMPLES])
def test_suggestions_for_sample_files_run(name, target, capsys):
    settings = {"path": FILES / name, "target": target, "options": {}, "kinds": {}}
    assert_suggestions_run(settings, capsys)


def test_cases_cover_every_finding_that_is_built_with_settings():
    kinds = set()
    for path in Path(tables.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(node, ast.Call) or not node.args:
                continue
            function_name, kind = ast.unparse(node.func), getattr(node.args[0], "value", None)
            has_settings = len(node.args) > 3 or "settings" in [each.arg for each in node.keywords]
            if function_name == "Finding" and has_settings:
                kinds.add(kind)
    assert kinds == set(CASES)
