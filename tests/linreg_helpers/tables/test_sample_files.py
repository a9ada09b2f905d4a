"""Files as people save them, from the path to a prediction."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.tables.options import ReadOptions
from linreg_helpers.tables.reader import parse_file
from tests.support.tables import FILES, expect_finding, find_finding

pytestmark = pytest.mark.filterwarnings("error")
# A file, its target, the rows and features that are fitted, and findings as (kind, column, cell).
SAMPLES = [
    ("average_is_a_category.csv", "price", 24, ["condition = Good", "condition = Poor", "area"], []),
    ("summary_rows_below.csv", "price", 24, ["area", "rooms"], [("summary_rows", None, "Durchschnitt")]),
    ("total_on_top.csv", "price", 24, ["area", "rooms"], [("summary_rows", None, "Total")]),
    ("section_title.csv", "temp", 6, ["day"], [("unparsed", "dry", "12.5 4")]),
    ("comment_header.txt", 3, 9, [0, 1, 2, 5, 6, 7], []),
    ("units_row.csv", "price", 24, ["area", "rooms"], [("lines_under_header", None, None)]),
    ("three_row_header.csv", 1, 8, [0], []),
    ("words_in_first_row.csv", "price", 24, ["area", "rooms"], [("unparsed_as_missing", "area", "tbd")]),
    ("headerless_years.csv", 1, 25, [0], []),
    ("summary_sheet_first.xlsx", "price", 24, ["area", "rooms"], [("sheet_of_several", None, None)]),
    ("western_accents.csv", "año", 24, ["Größe", "Höhe"], []),
    ("comma_in_one_column.csv", "hours", 24, ["choices = 2", "choices = 3", "gpa"], []),
    ("mixed_decimals.csv", "score", 7, ["wealth"], [("mixed_decimal", "rest", "0,655")]),
    ("currency_thousands.csv", "rent", 5, ["area", "share", "fee"], []),
    ("postal_codes.csv", "price", 24, ["zip = 02141", "zip = 02148", "area"], [("code", "zip", "02134")]),
    ("units_in_cells.csv", "price", 8, ["year", "economy", "engine"], [("unit", "engine", None)]),
    ("price_on_request.csv", "Price", 5, ["maker = Brio", "year", "driven"], [("unparsed_as_missing", "Price", "Ask For Price"), ("too_many_features", None, None)]),
    ("stars_missing.csv", "All", 5, ["Year", "Jan"], [("unparsed_as_missing", "All", "***")]),
    ("flags_and_colons.tsv", "2020", 5, ["2018", "2019"], [("flags", "2020", "1190 p"), ("unparsed_as_missing", "2020", ":")]),
    ("sentinel_minus_200.csv", "temp", 10, ["sensor", "damp"], [("marker", None, None)]),
    ("sparse_notes.csv", -2, 24, ["area", "rooms", "note = checked"], []),
    ("blank_means_none.csv", -1, 10, ["size", "quality", "alley = Grvl", "alley = Pave", "pool = (other)"], []),
    ("blank_category_drops_rows.csv", -1, 20, ["holiday_flag", "holiday = Fair", "temp"], []),
    ("many_categories.csv", "price", 63, ["area", *(f"district = District {c}" for c in "BCDEFGHIJKLMNOPQRSTU")], []),
    ("text_dates.csv", "price", 24, ["sold", "area"], [("dates", "sold", None)]),
    ("bare_and_k_suffix.csv", "sales", 10, ["views"], [("magnitudes", "views", "1.2k")]),
    ("k_and_m_suffixes.csv", "earnings", 30, ["minutes", "views"], []),
    ("two_words_for_one_unit.csv", "rent", 30, ["kind = cabin", "kind = studio", "floor_area"], [("unparsed", "sleeps", "4 berths")]),
    ("below_detection_limit.csv", "score", 24, ["depth"], [("unparsed", "lead", "<0.5")]),
    ("real_price_999.csv", "price", 30, ["storage"], [("possible_marker", None, None)]),
    ("state_code_sd.csv", "rent", 6, ["income"], []),
    ("two_digit_birth_years.csv", "pressure", 10, ["born"], []),
    ("unit_with_digit.csv", "price", 6, ["area"], [("unit", "area", None)]),
    ("category_named_na.csv", "y", 40, ["a", "reg = AS", "reg = EU"], []),
    ("categories_like_months.csv", "mark", 18, ["course = Marketing 101", "course = Marketing 201", "hours"], []),
    ("months_without_a_zero.csv", "visitors", 24, ["month"], []),
    ("more_empty_columns_than_named.csv", "harvest", 12, ["rainfall"], [("header", None, None)]),
    ("aligned_with_notes_and_trailing_word.txt", "high", 22, ["year", "mon", "low", "frost", "wet", "light"], [("trailing_words", None, "Unchecked")]),
    ("grades_with_letters_and_addresses.csv", "price", 60, ["grade = 3A", "grade = 3B", "grade = 5", "area"], [("category", "grade", None), ("label", "address", None)]),
    ("apostrophe_in_name.csv", "premium", 10, ["driver's age"], []),
    ("large_offset_target.csv", "y", 40, ["a", "b"], []),
]  # fmt: skip


def read_sample(name, **options):
    return parse_file(FILES / name, ReadOptions(**options))[0]


def build_report(name, target, *arguments, **options):
    return lh.look_over(read_sample(name, **options), target, *arguments)


def fit_model(report):
    return lh.LinearRegression().fit(report.features, report.target)


@pytest.mark.parametrize(("name", "target", "row_count", "features", "expected_findings"), SAMPLES)
def test_sample_gives_its_rows_features_and_findings(
    name, target, row_count, features, expected_findings
):
    table, log = parse_file(FILES / name, ReadOptions())
    report = lh.look_over(table, target)
    assert (len(report.target), list(report.features)) == (row_count, features)
    findings = [*log.notes, *log.warnings, *report.records]
    actual = {(each.kind, each.column, cell) for each in findings for cell in [None, *each.cells]}
    assert set(expected_findings) <= actual
    assert all(map(str, findings))  # every template has its fields
    pd.testing.assert_frame_equal(report.prepare(table.loc[report.target.index]), report.features)


def test_numbers_have_their_true_values():
    assert build_report("comma_in_one_column.csv", "hours").features["gpa"][0] == 3.125
    rents = build_report("currency_thousands.csv", "rent").target
    assert rents.tolist() == [760, 7400, 1950, 3100, 640]
    assert build_report("mixed_decimals.csv", "score").features["wealth"][4] == 0.912
    assert build_report("flags_and_colons.tsv", "2020").target[0] == 1190
    assert build_report("price_on_request.csv", "Price").features["driven"][0] == 41_000
    assert fit_model(build_report("bare_and_k_suffix.csv", "sales")).coef_ == approx([0.01], 0.02)
    views = build_report("k_and_m_suffixes.csv", "earnings").features["views"]
    assert views.mean() == approx(1_054_526.67, abs=0.01)
    weather = build_report("aligned_with_notes_and_trailing_word.txt", "high", ["wet", "light"])
    means = [weather.target.mean(), *weather.features.mean()]
    assert means == approx([16.8792, 53.1792, 118.7625], abs=1e-4)
    area = build_report("unit_with_digit.csv", "price").records
    assert find_finding(area, "unit").details["unit"] == "m2"


def test_table_shapes():
    assert read_sample("comment_header.txt", header=None).shape == (9, 8)
    assert read_sample("units_row.csv").shape == (24, 3)
    assert read_sample("three_row_header.csv").shape == (8, 4)


def test_dates_have_their_true_values():
    sales = build_report("text_dates.csv", "price")
    assert sales.features["sold"][:4].tolist() == [0, 17, 34, 51]
    assert find_finding(sales.records, "dates").details["first"] == "2021-01-13"
    births = build_report("two_digit_birth_years.csv", "pressure")
    assert fit_model(births).coef_ == approx([-0.0025], abs=1e-4)
    dates = find_finding(births.records, "dates").details
    assert (dates["first"], dates["last"]) == ("1950-06-15", "1986-06-15")
    months = build_report("months_without_a_zero.csv", "visitors").features["month"]
    assert months.mean() == approx(349.42, abs=0.01)


def test_note_beside_the_table_is_no_feature():
    report = build_report("note_beside_table.xlsx", "price")
    assert list(report.parsers) == ["area (m²)", "rooms", "start"]
    assert len(report.target) == 40


def test_column_kept_as_text_is_a_category():
    report = build_report("coded_category.csv", "price", text=["zone"])
    assert list(report.features) == ["area", "zone = 2", "zone = 3"]


def test_target_in_several_currencies_is_refused():
    with expect_finding("unparsed"):
        build_report("three_currencies.csv", "price")


def test_new_row_with_na_gets_that_category():
    report = build_report("category_named_na.csv", "y")
    assert report.prepare({"a": "87,1", "reg": "NA"}).equals(report.features[:1])


@pytest.mark.filterwarnings("ignore::linreg_helpers.tables.findings.TableWarning")
def test_workbook_dates_and_percentages_are_never_guessed():
    table = read_sample("dates_and_percentages.xlsx")
    report = lh.look_over(table, "Sales")
    date_name, _, share_name, *_ = names = table.columns.drop("Sales")
    row = dict(zip(names, ["2024-11-03", 500, 0.1, "West", "TRUE"], strict=True))
    assert fit_model(report).predict(report.prepare(row)) == approx([4056.8], abs=0.05)
    for date in ["03/11/2024", "03.11.2024"]:
        with expect_finding("invalid_date"):
            report.prepare(row | {date_name: date})
    with expect_finding("invalid_number"):
        report.prepare(row | {share_name: "10%"})


def test_new_row_takes_the_signs_that_the_file_had(tmp_path):
    path = tmp_path / "shares.csv"
    path.write_text('share,fee,y\n5%,"$1,200",1\n20%,$300,4\n15%,$900,2\n8%,$450,7\n9%,$700,3\n')
    prepared = lh.look_over(lh.read_table(path), "y").prepare({"share": "10%", "fee": "$1,000"})
    np.testing.assert_equal(prepared.to_numpy(), [[10, 1000]])
