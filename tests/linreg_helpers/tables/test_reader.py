"""One table, saved in many ways, must read the same or say why not."""

import gzip
import io
import lzma
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import linreg_helpers as lh
from linreg_helpers.tables.findings import TableError, TableWarning
from linreg_helpers.tables.options import ReadOptions
from linreg_helpers.tables.reader import parse_file
from tests.support.tables import FILES, expect_finding, get_kinds

pytestmark = pytest.mark.filterwarnings("error")
NAMES = ["town", "area", "rooms", "price"]
ROWS = [
    ["Aston", 50.5, 2, 1200.25],
    ["Bude", 61.25, 3, 950.5],
    ["Crewe", np.nan, 3, 12500.0],
    ["Deal", 72.0, 4, -1810.75],
    ["Ely", 45.5, 1, 990.0],
]
TABLE = pd.DataFrame(ROWS, columns=NAMES)
CLEAN = TABLE.to_csv(index=False)
HEADER, *LINES = CLEAN.splitlines(keepends=True)


def format_prices(style, **options):
    return TABLE.assign(price=TABLE["price"].map(style)).to_csv(index=False, **options)


@pytest.fixture
def read(tmp_path):
    def read_content(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return lh.read_table(tmp_path / name, **options)

    return read_content


def build_workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([None if cell != cell else cell for cell in row])
    book.save(file)
    return file.getvalue()


EQUIVALENT_FILES = {
    "clean": CLEAN,
    "semicolons": TABLE.to_csv(index=False, sep=";"),
    "decimal commas": TABLE.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": TABLE.to_csv(index=False, decimal=","),
    "tabs": TABLE.to_csv(index=False, sep="\t"),
    "aligned": TABLE.to_string(index=False),
    "aligned with decimal commas": TABLE.to_string(index=False, decimal=","),
    "Windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "UTF-16": TABLE.to_csv(index=False, sep="\t").encode("utf-16"),
    "title": "Houses, spring 2020\n\n" + CLEAN,
    "padded title": "Houses,,,\nYear,2020,,\n,,,\n" + CLEAN,
    "title as wide as the table": "Houses, sold, in, spring\n" + CLEAN,
    "units": HEADER + "-,m2,-,$\n" + "".join(LINES),
    "footer": CLEAN + "\nSource: the council, 2021\n",
    "total": CLEAN + "Total,229.25,13,13830\n",
    "total with a ratio": CLEAN + "Total,,13,60.3\n",
    "total in any language": CLEAN + "Yhteensä,229.25,13,13830\n",
    "summary block": CLEAN + "\nMean,57.31,2.6,2766\nSD,11.81,1.14,5580.1\n",
    "sums and a mean": CLEAN + "Total / average,229.25,13,2766.0\n",
    "maximum": CLEAN + "Max,72,4,12500\n",
    "empty columns": CLEAN.replace("\n", ",,,,,,\n"),
    "empty columns without names": HEADER + "".join(LINES).replace("\n", ",,,,,,\n"),
    "remark after aligned rows": TABLE.to_string(index=False) + "  Provisional\n",
    "blank rows": HEADER + LINES[0] + "\n,,,\n" + "".join(LINES[1:]),
    "repeated header": HEADER + LINES[0] + HEADER + "".join(LINES[1:]),
    "header twice at the top": HEADER + CLEAN,
    "header three times running": HEADER + LINES[0] + 3 * HEADER + "".join(LINES[1:]),
    "pandas index": TABLE.to_csv(),
    "R row labels": HEADER + "".join(f'"{2 * i + 1}",{line}' for i, line in enumerate(LINES)),
    "question mark": TABLE.to_csv(index=False, na_rep="?"),
    "N/A": TABLE.to_csv(index=False, na_rep=" N/A "),
    "spaces": CLEAN.replace(",", " , "),
    "trailing commas": HEADER + "".join(LINES).replace("\n", ",\n"),
    "thousands": format_prices("{:,.2f}".format),
    "dollars": format_prices(lambda v: f"${v:,.2f}" if v > 0 else f"(${-v:,.2f})"),
    "percent": format_prices("{}%".format),
    "German": format_prices(
        lambda v: f"{v:_.2f} €".replace(".", ",").replace("_", "."), sep=";", decimal=","
    ),
    "French": format_prices(
        lambda v: f"{v:_.2f}".replace(".", ",").replace("_", "\u202f"), sep=";", decimal=","
    ),
}


@pytest.mark.parametrize("form", EQUIVALENT_FILES)
def test_equivalent_file_gives_the_same_table(read, form):
    pd.testing.assert_frame_equal(read(EQUIVALENT_FILES[form]), TABLE, check_dtype=False)


@pytest.mark.parametrize("cover", [[], [[["Read me"]]]])
def test_a_workbook(read, cover):
    content = build_workbook(*cover, [["Houses"], [], NAMES, *ROWS, [], ["Source: the council"]])
    pd.testing.assert_frame_equal(read(content, "a.xlsx"), TABLE, check_dtype=False)
    assert read(build_workbook([["a", "b"], [1.234, 1], [2.345, 2]]), "b.xlsx")["a"].tolist() == [
        1.234,
        2.345,
    ]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Fläche", "Größe"], "cp1252"),
        (["面积", "房间价格"], "gbk"),
        (["$a$ <b>", "_цена"], "utf-8"),
    ],
)
def test_names_stay_as_typed(read, names, encoding):
    assert list(read((",".join(names) + "\n1,2\n3,5\n").encode(encoding)).columns) == names


@given(
    st.lists(st.tuples(*[st.integers(-(10**9), 10**9)] * 3), min_size=2, max_size=12),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), (" ", "."), (" ", ",")]),
)
def test_numbers_round_trip_in_every_dialect(tmp_path_factory, rows, dialect):
    table, path = (
        pd.DataFrame(rows, columns=["a", "b", "c"]) / 100 + 1e-5,
        tmp_path_factory.mktemp("t") / "t",
    )
    table.to_csv(path, index=False, sep=dialect[0], decimal=dialect[1], float_format="%.5f")
    pd.testing.assert_frame_equal(lh.read_table(path), table, atol=1e-9)


@pytest.mark.parametrize(
    ("content", "names", "first"),
    [
        ("1850,2100\n1200,1500\n2400,3100\n", [0, 1], [1850, 2100]),
        ("Ann,NA,1\nBob,6,2\nCy,7,4\n", [0, 1, 2], ["Ann", np.nan, 1]),
        ("land,2020,2019\nA,1.5,2\nB,3,7\n", ["land", "2020", "2019"], ["A", 1.5, 2]),
        (",sales\n1990,5.5\n1995,6.5\n", [0, "sales"], [1990, 5.5]),
        ("name,a,b,c\nAnn,1,2,3\nBob,4,6,9\n", ["name", "a", "b", "c"], ["Ann", 1, 2, 3]),
        ("built,sold\n2000,2005\n1950,2010\n", ["built", "sold"], [2000, 2005]),
        ("a,b,c\n\n0,1,2\n5,3,9\n", ["a", "b", "c"], [0, 1, 2]),
        (
            "Source,Bank,,\nland,2019,2020,2021\nA,1,2,5\n",
            ["land", "2019", "2020", "2021"],
            ["A", 1, 2, 5],
        ),
        ("# x y\n1 2.5\n2 3.5\n", ["x", "y"], [1, 2.5]),
        ("x y\n1,5 2,5\n3,5 4,5\n", ["x", "y"], [1.5, 2.5]),
        (
            "car name   mpg\nford pinto  25\nvw bug      31\n",
            ["car name", "mpg"],
            ["ford pinto", 25],
        ),
        ('a\tb c\n1.5   2\t"x y"\n2.5   3\t"z w"\n', ["a", "b", "c"], [1.5, 2, "x y"]),
        ("a;b\n1.200;0,5\n950;1,5\n", ["a", "b"], [1200, 0.5]),
        ("a,a\n1,2\n3,5\n", ["a", "a (1)"], [1, 2]),
    ],
)
def test_headers_and_first_rows(read, content, names, first):
    table = read(content)
    assert list(table.columns) == names
    np.testing.assert_equal(table.iloc[0].tolist(), first)


@pytest.mark.parametrize(
    ("content", "kind", "cell", "override", "last"),
    [
        ('x,y\n1,"1,234"\n2,"2,500"\n', "ambiguous_decimal", "1,234", {"decimal": "."}, 2500),
        ("x;y\n1;1.234\n2;2.500\n", "ambiguous_decimal", "1.234", {"decimal": ","}, 2500),
        ("x;y\n" + "1;5\n" * 300 + "2;1.200\n", "ambiguous_decimal", "1.200", {"decimal": "."}, 1.2),
        ("x,y\n1,absent\n2,6\n3,7\n", "stays_text", "absent", {"na_values": ["absent"]}, 7),
        ("x;y\n" + "1;0,5\n" * 400_000 + "2;oops\n3;1,5\n", "stays_text", "oops", {"na_values": ["oops"]}, 1.5),
    ],
    ids=range(5),
)  # fmt: skip
def test_unclear_column_stays_text_until_overridden(read, content, kind, cell, override, last):
    with pytest.warns(TableWarning) as records:
        table = read(content)
    (finding,) = [record.message.finding for record in records]
    assert (finding.kind, finding.column, finding.cells) == (kind, "y", [cell])
    assert override in [setting.value for setting in finding.settings]
    if kind == "stays_text":
        assert table["y"][finding.details["row"]] == cell
    assert (table["x"].dtype.kind, table["y"].dtype.kind) == ("i", "O")
    assert read(content, **override)["y"].iloc[-1] == last


def test_short_row_warns_with_its_line(read):
    with pytest.warns(TableWarning) as records:
        read("a,b,c\n1,2,3\n4,6\n7,8,9\n")
    finding = records[0].message.finding
    assert (finding.kind, finding.details["line"]) == ("short_rows", 3)


def test_each_omission_is_reported_and_can_be_overridden(read, tmp_path, capsys):
    content = "Houses\n\n" + TABLE.to_csv() + "Total,,229.25,13,13830\n"
    read(content)
    notes = parse_file(tmp_path / "data.csv", ReadOptions())[1].notes
    assert capsys.readouterr().out == "\n- ".join(map(str, notes)) + "\n"
    findings = {finding.kind: finding for finding in notes}
    assert findings["lines_above"].cells == ["Houses"]
    assert findings["summary_rows"].cells == ["Total"]
    assert findings["missing_cells"].details["counts"] == {"area": 1}
    assert "row_numbers" in findings
    assert read(content, skipfooter=0, row_numbers=False, text=[0]).shape == (6, 5)
    assert read(content, skiprows=3, header=None, sep=",").shape == (5, 5)
    first_row = read("a,b\n007,-999\n1,2\n", text="a", na_values=-999).iloc[0]
    assert first_row.fillna(0).tolist() == ["007", 0]


def test_total_that_the_numbers_do_not_support_is_kept_with_a_warning(read):
    with pytest.warns(TableWarning) as records:
        assert len(read(CLEAN + "Total,1,2,3\n\nSource: the council\n")) == 6
    (setting,) = records[0].message.finding.settings
    table = read(CLEAN + "Total,1,2,3\n\nSource: the council\n", **setting.value)
    pd.testing.assert_frame_equal(table, TABLE)


def build_png():
    file = io.BytesIO()
    PIL.Image.effect_noise((50, 50), 50).save(file, "png")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "options", "kind", "details"),
    [
        ("", {}, "empty_file", {}),
        ("a,b\n", {}, "no_rows", {}),
        (build_png(), {}, "not_text", {}),
        (build_png(), {"name": "a.xlsx"}, "not_workbook", {}),
        (build_workbook([NAMES, *ROWS]), {"name": "a.xlsx", "sheet_name": 3}, "unknown_sheet", {"sheet": 3}),
        ('[{"a": 1, "b": 2}]', {}, "markup", {}),
        ("area,price\n50,120,000\n60,150,000\n", {}, "header_width", {"names": 2, "width": 3}),
        ("floor area price\n50 120\n60 150\n", {}, "header_width", {"names": 3, "width": 2}),
        ("a,b\n1,2\n3,4\n5,1,200\n6,7\n", {}, "long_row", {"line": 4}),
        ("a b c\n1 2 3\n4   6\n7 8 9\n", {}, "short_aligned_row", {"line": 3}),
        (CLEAN, {"max_megabytes": 1e-5}, "too_large", {"megabytes": 1e-5}),
        ("1," * 5000, {}, "one_line", {"width": 5001}),
    ],
    ids=range(12),
)  # fmt: skip
def test_unreadable_file_names_the_cause(read, content, options, kind, details):
    with pytest.raises(TableError) as error:
        read(content, **options)
    assert get_kinds(error.value.findings) == ["unreadable", kind]
    assert details.items() <= error.value.findings[1].details.items()
    assert len(error.value._render_traceback_()) <= 4


@pytest.mark.parametrize(
    ("name", "value"), [("header", False), ("sep", 5), ("na_values", {"area": 0}), ("decimal", "")]
)
def test_invalid_option_is_named_with_its_value(read, name, value):
    with pytest.raises(ValueError, match=f"`{name}`") as error:
        read(CLEAN, **{name: value})
    assert repr(value) in str(error.value)


def test_missing_path_directory_and_oversized_file_are_rejected(tmp_path):
    (tmp_path / "present.csv").touch()
    with pytest.raises(FileNotFoundError, match=r"absent\.csv.*present\.csv"):
        lh.read_table(tmp_path / "absent.csv")
    with pytest.raises(IsADirectoryError):
        lh.read_table(tmp_path)
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(151_000_000)
    with expect_finding("too_large", megabytes=150):
        lh.read_table(tmp_path / "big.csv")


CELL_STRATEGIES = st.sampled_from(
    [
        st.integers(-3, 12),
        st.integers(1950, 2030),
        st.integers(-(10**6), 10**6).map(lambda v: v / 100 + 0.0001),
        st.one_of(st.just(np.nan), st.floats(0, 9).map(lambda v: round(v, 1)), st.just(2.5)),
        st.sampled_from(["Max", "Good", "New York", "a, b", "flat 1", 'say "hi"', "Größe", "x;y"]),
    ]
)


@settings(max_examples=150)
@given(
    st.data(), st.integers(2, 25), st.lists(CELL_STRATEGIES, max_size=4), st.sampled_from(",;\t|")
)
def test_clean_table_round_trips(tmp_path_factory, data, m, kinds, sep):
    names = data.draw(st.permutations(["size", "Total", "x1", "price ($)", "2nd floor", "year"]))
    columns = [data.draw(st.lists(kind, min_size=m, max_size=m)) for kind in kinds]
    random = np.random.default_rng(data.draw(st.integers(0, 10**6)))
    columns += [random.integers(0, 99, m), random.normal(50, 20, m).round(1)]
    table = pd.DataFrame(dict(zip(names, data.draw(st.permutations(columns)), strict=False)))
    path = tmp_path_factory.mktemp("t") / "t.csv"
    table.to_csv(path, index=False, sep=sep)
    pd.testing.assert_frame_equal(lh.read_table(path), table, check_dtype=False)


@pytest.mark.parametrize(("ending", "pack"), [("gz", gzip.compress), ("xz", lzma.compress)])
def test_a_compressed_file(read, ending, pack):
    name = f"a.csv.{ending}"
    pd.testing.assert_frame_equal(read(pack(CLEAN.encode()), name), TABLE)
    with expect_finding("too_large"):
        read(pack(CLEAN.encode() * 9999), name, max_megabytes=0.1)
    with expect_finding("damaged_archive"):
        read(CLEAN, name)


def test_a_zip_archive(read):
    def build_archive(*names):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
            for name in names:
                packed.writestr(name, CLEAN)
        return file.getvalue()

    pd.testing.assert_frame_equal(
        read(build_archive("x/a.csv", "__MACOSX/._a.csv"), "a.zip"), TABLE
    )
    with expect_finding("archive_member", members=["a.csv", "b.csv"]):
        read(build_archive("a.csv", "b.csv"), "a.zip")


def test_one_file_of_several_in_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr("x/about.txt", "Houses")
        packed.writestr("x/train.csv", CLEAN)
    pd.testing.assert_frame_equal(lh.read_table(tmp_path / "a.zip/train.csv"), TABLE)
    with expect_finding("archive_member", members=["about.txt", "train.csv"]):
        lh.read_table(tmp_path / "a.zip/test.csv")


def test_a_wrong_decimal_mark_is_named(read):
    with pytest.warns(TableWarning) as records:
        read("a,b\n7.769,1\n7.6,2\n7.554,4\n", decimal=",")
    finding = records[0].message.finding
    assert (finding.kind, finding.settings[0].value) == ("wrong_decimal", {"decimal": "."})


@pytest.mark.parametrize("where", ["above", "inside", "below"])
def test_many_blank_rows_are_dropped(read, where):
    parts = [HEADER + LINES[0], "".join(LINES[1:])]
    parts.insert(["above", "inside", "below"].index(where), ",,,\n" * 300_000)
    pd.testing.assert_frame_equal(read("".join(parts)), TABLE, check_dtype=False)


def test_distant_cell_in_xlsx_is_refused(read):
    book, file = openpyxl.load_workbook(io.BytesIO(build_workbook([NAMES, *ROWS]))), io.BytesIO()
    book.active["Z1048576"] = "x"
    book.save(file)
    with expect_finding("workbook_memory"):
        read(file.getvalue(), "a.xlsx")


@pytest.mark.parametrize("name", ["stray_cell.ods", "stray_cell.xls"])
def test_distant_cell_is_refused_in_other_workbook_formats(name):
    with expect_finding("workbook_memory"):
        lh.read_table(FILES / name)


def test_subtotals_are_dropped_only_where_they_add_up(read):
    rows = "a,1,2\nb,2,5\nTotal North,3,7\nc,4,1\nTotal,5,5\nd,1,1\nTotal South,10,7\nTotal,2,2\n"
    with pytest.warns(TableWarning):
        names = read("name,x,y\n" + rows)["name"].tolist()
    assert names == [*"abc", "Total", "d", "Total"]


def test_unknown_statistic_does_not_hide_the_summaries_around_it(read):
    content = CLEAN + "Mean,57.31,2.6,2766\nSEM,5.9,0.51,2495.5\nn,4,5,5\n"
    with pytest.warns(TableWarning) as records:
        assert read(content)["town"].tolist() == [*TABLE["town"], "SEM"]
    (setting,) = records[0].message.finding.settings
    pd.testing.assert_frame_equal(read(content, **setting.value), TABLE)
