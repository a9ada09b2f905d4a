"""From a messy table to columns that can be fitted, and on to a prediction."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import linreg_helpers as lh
from linreg_helpers.tables.findings import TableError, TableWarning
from tests.linreg_helpers.tables.test_reader import TABLE
from tests.support.datasets import generate_problem
from tests.support.tables import FILES, expect_finding, find_finding, get_kinds

pytestmark = pytest.mark.filterwarnings("error")


def test_unclear_date_order_is_left_to_the_user():
    table = pd.DataFrame(
        {"on": ["01/02/2020", "03/02/2020", "01/04/2020", "02/02/2020"], "y": [1, 2, 4, 3]}
    )
    with expect_finding("unclear_date_order"):
        lh.look_over(table, "y")
    for kind, days in {"day first": [0, 2, 60, 1], "month first": [0, 60, 2, 31]}.items():
        assert lh.look_over(table, "y", kinds={"on": kind}).features["on"].tolist() == days


@pytest.mark.parametrize(
    ("cells", "new", "values"),
    [
        ([20211230, 20211231, 20220101, 20220201], 20220102, [0, 1, 2, 33, 3]),
        (["Nov-99", "Dec-99", "Jan-00", "Mar-00"], "Feb-00", [0, 30, 61, 121, 92]),
        (["30/12/99 0:00", "31/12/99 12:00", "1/1/00", "1/2/00"], "2/1/00", [0, 1.5, 2, 33, 3]),
        (["1 Dec 59", "1 Dec 60", "1 Dec 70", "1 Dec 71"], "1959-12-02", [0, 366, 4018, 4383, 1]),
        (["900", "1.1k", "2.5K", "3M"], "1.2 k", [900, 1100, 2500, 3e6, 1200]),
        (["$5", "$1.5k", "$2M", "$1B"], "$7k", [5, 1500, 2e6, 1e9, 7000]),
        (["280 K", "291.5 K", "300 K", "310 K"], "295 K", [280, 291.5, 300, 310, 295]),
        (["4 m3", "5 m3", "7 m3", "8 m3"], "6 m3", [4, 5, 7, 8, 6]),
        (["4 l/100km", "5 l/100km", "7.5 l/100km", "8 l/100km"], 6, [4, 5, 7.5, 8, 6]),
        (["11/1999", "12/1999", "01/2000", "3/2000"], "2/2000", [0, 30, 61, 121, 92]),
        ([True, False, False, True], "TRUE", [1, 0, 0, 1, 1]),
        (["No", "Yes", "no", "No"], "no", [0, 1, 0, 0, 0]),
        (["No", "Yes", "no", "No"], "YES", [0, 1, 0, 0, 1]),
    ],
)
def test_a_column_and_a_new_value_as_numbers(cells, new, values):
    report = lh.look_over(pd.DataFrame({"x": cells, "y": [1, 2, 4, 3]}), "y", ["x"])
    assert [*report.features.squeeze(), report.prepare({"x": new}).squeeze()] == values


def test_packed_dates_and_spellings_can_be_kept_as_they_are():
    table = pd.DataFrame({"n": range(20200101, 20200107), "gene": ["AA", "Aa", "aa"] * 2})
    table["y"] = [1, 5, 2, 4, 9, 3]
    records = lh.look_over(table, "y").records
    assert find_finding(records, "dates").settings[0].value == {"n": "number"}
    assert find_finding(records, "merged_spellings").settings[0].value == {"gene": "category"}
    kept = lh.look_over(table, "y", kinds={"n": "number", "gene": "category"}).features
    assert kept.iloc[1].tolist() == [20200102, 1, 0]


def test_a_column_that_is_left_out_costs_no_rows():
    features, y = generate_problem(0)
    table = pd.DataFrame(features, columns=list("abc")).assign(
        y=y, same=1.0, twice=2 * features[:, 0]
    )
    table.loc[:3, "same"], table.loc[5:9, "twice"], table.loc[12:, "c"] = np.nan, np.nan, np.nan
    assert lh.look_over(table, "y").features.shape == (40, 2)


@pytest.fixture(scope="module")
def houses():
    random = np.random.default_rng(0)
    area, zone = random.integers(40, 140, 60), random.choice(["east", "north", "west"], 60)
    zone[7] = "isle"
    plain = pd.DataFrame({"area": area, "zone": zone, "days": np.arange(60) * 9})
    plain["price"] = 3 * area + 40 * (zone == "west") + plain["days"] / 9 + random.normal(0, 9, 60)
    sold = (pd.Timestamp("2020-01-01") + pd.to_timedelta(plain["days"], "D")).dt.strftime(
        "%d.%m.%Y"
    )
    written = plain.assign(area=[f"{a} m²" for a in area], days=sold).rename(
        columns={"days": "sold"}
    )
    return plain, lh.look_over(written, "price")


def test_predictions_match_statsmodels(houses):
    plain, report = houses
    rows = [
        {"area": "85 m²", "zone": "west", "sold": "02.03.2020"},
        {"sold": "2020-03-02", "zone": "east", "area": 100, "other": 1},
    ]
    actual = lh.LinearRegression().fit(report.features, report.target).predict(report.prepare(rows))
    new = pd.DataFrame({"area": [85, 100], "zone": ["west", "east"], "days": 61})
    assert actual == pytest.approx(smf.ols("price ~ area + zone + days", plain).fit().predict(new))
    assert report.prepare(rows[0]).equals(report.prepare(pd.DataFrame(rows))[:1])


@pytest.mark.parametrize(
    ("column", "cell", "kind"),
    [
        ("zone", "south", "unseen_category"),
        ("area", "900 sqft", "invalid_number"),
        ("area", "$90", "invalid_number"),
        ("area", "1,050", "invalid_number"),
        ("area", None, "invalid_number"),
        ("sold", "soon", "invalid_date"),
        ("sold", "02.03.20", "invalid_date"),
        ("sold", "2020-13-02", "invalid_date"),
    ],
)
def test_prepare_refuses_a_cell_that_the_column_does_not_determine(houses, column, cell, kind):
    with pytest.raises(TableError) as error:
        houses[1].prepare({"area": 85, "zone": "west", "sold": "2020-03-02", column: cell})
    (finding,) = error.value.findings
    assert (finding.kind, finding.column, finding.cells) == (kind, column, [cell or "(blank)"])


def test_prepare_refuses_missing_columns_and_warns_of_extrapolation(houses):
    with expect_finding("missing_columns", columns=["area", "sold"]):
        houses[1].prepare({"Area": 85, "zone": "west"})
    with pytest.warns(TableWarning) as records:
        houses[1].prepare({"area": 85, "zone": "west", "sold": "2031-01-01"})
    finding = records[0].message.finding
    assert (finding.kind, finding.column, finding.details["low"]) == (
        "extrapolation",
        "sold",
        "2020-01-01",
    )
    assert records[0].filename == __file__


@pytest.mark.parametrize(
    "cells",
    [
        [*(f"{i} kg" for i in range(1, 38)), "2 lb", "3 lb", "5 lb"],
        [*map(str, range(900, 937)), "1.2 bn", "1.5 bn", "2 bn"],
        [*(f"{i} s" for i in range(1, 30)), *(f"{i} d" for i in range(11))],
        [*map(str, range(1, 39)), "221B", "12B"],
        [*(f"{i} h" for i in range(1, 38)), "90", "45", "30"],
        [*(f"2020-01-{i:02}" for i in range(1, 32)), *(f"Q{i} 2020" for i in range(9))],
    ],
)
def test_column_with_cells_in_another_form_is_left_out_and_costs_no_rows(cells):
    features, y = generate_problem(0, n=1)
    report = lh.look_over(pd.DataFrame({"x": cells, "z": features[:, 0], "y": y}), "y")
    assert report.features.shape == (40, 1)
    assert find_finding(report.records, "unparsed").column == "x"


@pytest.mark.parametrize(("unparsed_count", "shape"), [(1, (99, 2)), (2, (100, 1))])
def test_unparsed_cells_become_missing_only_under_two_percent(unparsed_count, shape):
    features, y = generate_problem(0, m=100, n=2)
    table = pd.DataFrame({"x": features[:, 0].astype(str), "z": features[:, 1], "y": y})
    table.loc[: unparsed_count - 1, "x"] = "<0.5"
    assert lh.look_over(table, "y").features.shape == shape


@pytest.mark.parametrize(("sizes", "row_count"), [([30, 31], 38), ([400, 410], 40)])
def test_distant_nines_are_a_marker_unless_another_column_agrees(sizes, row_count):
    table = pd.DataFrame({"size": [*range(10, 48), *sizes], "y": [*range(58, 20, -1), 999, 999]})
    assert len(lh.look_over(table, "y").target) == row_count


def test_cross_validation_does_not_warn_of_indicator_columns(houses):
    report = houses[1]
    assert report.features["zone = isle"].sum() == 1
    for model in (lh.LinearRegression(), lh.LinearRegression(penalty=0.1)):
        assert (
            lh.cross_validate(model, report.features, report.target).mean()
            < 0.05 * report.target.var()
        )


@pytest.mark.parametrize(
    ("call", "error_type", "value"),
    [
        (lambda: lh.data_path("houses.csv"), FileNotFoundError, 'path = "houses.csv"'),
        (lambda: lh.read_table(FILES / "houses.csv"), FileNotFoundError, "`average_is"),
        (lambda: lh.read_table(FILES / "units_row.csv", delimiter=";"), TypeError, "`sep`"),
        (lambda: lh.look_over(TABLE, "town"), TableError, "`area`, `rooms` and `price`"),
        (lambda: lh.look_over(TABLE, "price").prepare("area"), TableError, '"area"'),
        (lambda: lh.look_over(TABLE, "cost"), TableError, "`town`, `area`, `rooms` and `price`"),
        (lambda: lh.look_over(TABLE[:3], "price"), TableError, "1 in `area`"),
        (lambda: lh.look_over(TABLE, "price", kinds={"area": "text"}), TableError, "'number', 'category'"),
    ],
)  # fmt: skip
def test_wrong_setting_is_explained_in_a_few_lines(call, error_type, value):
    with pytest.raises(error_type) as error:
        call()
    lines = error.value._render_traceback_()
    assert len(lines) < 10 and value in " ".join(lines)


def test_look_over_reports_each_kind_of_finding():
    features, y = generate_problem(0, m=200, n=5)
    table = pd.DataFrame(features / features.std(axis=0), columns=list("abcde")).assign(y=y)
    table = table.assign(
        total=table["a"] + 2 * table["b"],
        near=table["c"] + table["e"] / 1000,
        tenth=0.1,
        kind=["p", "q", "r", "p"] * 50,
        label=[f"row {i}" for i in range(200)],
        fee=0.02 * y,
    ).drop(columns="e")
    table.loc[3, "d"] = np.nan
    before, report = table.copy(), lh.look_over(table, "y")
    findings = {finding.kind: finding for finding in report.records}
    assert findings["incomplete_rows"].details == {"counts": {"d": 1}, "kept": 199, "rows": 200}
    assert findings["dependent"].details["columns"] == ["a", "b", "total"]
    assert {"c", "near"} <= set(findings["nearly_dependent"].details["columns"])
    assert findings["leakage"].details["columns"] == ["fee"]
    columns = [findings[kind].column for kind in ("constant", "category", "label")]
    assert columns == ["tenth", "kind", "label"]
    assert report.findings == [str(finding) for finding in report.records]
    assert list(report.features) == [*"abcd", "near", "kind = q", "kind = r", "fee"]
    eigenvalues = np.linalg.eigvalsh(2 * report.features.corr())
    assert report.condition_number == pytest.approx(eigenvalues[-1] / eigenvalues[0], rel=1e-5)
    assert report.safe_alpha == pytest.approx(1 / eigenvalues[-1], rel=0.05)
    assert table.equals(before)


def test_clean_table_has_one_finding():
    assert len(lh.look_over(lh.load_happiness(), 1, ["gdp", "health"]).findings) == 1


@pytest.mark.parametrize(
    ("arguments", "kinds"),
    [
        (["Pirce"], ["unknown_column", "similar_column"]),
        (["price", ["price"]], ["target_in_features"]),
        (["town"], ["text_target", "numeric_columns"]),
        (["price", ["town"]], ["no_features", "label"]),
        (["price", []], ["no_features"]),
        (["price", None, {"price": "category"}], ["target_in_kinds"]),
    ],
)
def test_look_over_refuses_with_a_reason(arguments, kinds):
    with pytest.raises(TableError) as error:
        lh.look_over(TABLE, *arguments)
    assert get_kinds(error.value.findings) == kinds


@pytest.mark.parametrize("dtype", ["str", object])
def test_a_text_column_settles_anothers_decimal_mark(dtype):
    cells = {
        "a": ["1,5", "2,25", "3,1", "4,75"],
        "b": ["1,200 kg", "3,400 kg", "2,100 kg", "5,900 kg"],
    }
    table = pd.DataFrame(cells, dtype=dtype).assign(y=[1.0, 4.0, 2.0, 8.0])
    assert lh.look_over(table, "y").features["b"].tolist() == [1.2, 3.4, 2.1, 5.9]
