"""Generated tables with units, magnitudes, dates and labels that resemble those of summaries."""

import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import linreg_helpers as lh

pytestmark = pytest.mark.filterwarnings("ignore::linreg_helpers.tables.findings.TableWarning")
LABELS = ["SD", "Max", "Min", "Total", "Mean", "Average", "Median", "Sum"]
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%d %b %y", "%B %d, %Y"]


def generate_magnitudes(rng, row_count):
    """Each generator returns cells, and their true values; NaN where a cell has none."""
    mantissas = rng.integers(10, 9999, row_count) / 10
    exponents = rng.integers(0, rng.integers(2, 5), row_count)
    prefix, space = rng.choice(["", "$"]), rng.choice(["", " "])
    suffixes = ["", f"{space}k", f"{space}M", f"{space}B"]
    exponents[:2] = [0, 1]
    cells = [f"{prefix}{m}{suffixes[e]}" for m, e in zip(mantissas, exponents, strict=True)]
    return cells, mantissas * 1000.0**exponents


def generate_units(rng, row_count):
    values = rng.integers(1, 9000, row_count) / 100
    unit = rng.choice([" kg", "m2", " m3", "%", " km/h", " °C", " sq ft", " s", " K", " €"])
    return [f"{value}{unit}" for value in values], values


def generate_mixed_units(rng, row_count):
    values = rng.integers(1, 90, row_count).astype(float)
    forms = [("{} kg", "{} lb"), ("{} s", "{} d"), ("{}", "<{}"), ("{} BHK", "{} Bedroom")]
    usual, other = forms[rng.integers(len(forms))]
    is_other = rng.permutation(row_count) < rng.integers(1, row_count // 2)
    cells = [(other if is_other[i] else usual).format(int(v)) for i, v in enumerate(values)]
    return cells, np.where(is_other, np.nan, values)


def generate_dates(rng, row_count):
    first = datetime.date(int(rng.choice([1925, 1960, 1985])), 1, 13)
    days = np.append(0, rng.integers(0, 365 * 30, row_count - 1))
    date_format = rng.choice(DATE_FORMATS)
    return [f"{first + datetime.timedelta(int(day)):{date_format}}" for day in days], days


def generate_plain_numbers(rng, row_count):
    values = rng.integers(0, rng.choice([8, 50, 5000]), row_count)
    return values, values


GENERATORS = [
    generate_magnitudes,
    generate_units,
    generate_mixed_units,
    generate_dates,
    generate_plain_numbers,
]


def generate_table(seed, row_count, generators):
    """Return a table whose first and last labels resemble a summary's, and its true values."""
    rng = np.random.default_rng(seed)
    labels = [f"place {chr(97 + i % 26)}{chr(97 + i // 26)}" for i in range(row_count)]
    labels[0], labels[-2], labels[-1] = rng.choice(LABELS, 3, replace=False)
    columns, truths = {"name": labels}, {}
    for index, generate_column in enumerate(generators):
        columns[f"x{index}"], truths[f"x{index}"] = generate_column(rng, row_count)
    for name in ("z", "y"):
        columns[name] = truths[name] = rng.normal(50, 15, row_count).round(1)
    return pd.DataFrame(columns), pd.DataFrame(truths), rng


@settings(max_examples=150)
@example(10, 10, [generate_dates] * 3, ",")
@example(150, 45, [generate_units, generate_mixed_units, generate_mixed_units], ",")
@given(
    st.integers(0, 2**32),
    st.integers(10, 45),
    st.lists(st.sampled_from(GENERATORS), min_size=1, max_size=3),
    st.sampled_from(",;\t"),
)
def test_rows_and_values_survive_and_prepare_agrees(
    tmp_path_factory, seed, row_count, generators, separator
):
    written, truths, _ = generate_table(seed, row_count, generators)
    path = tmp_path_factory.mktemp("table") / "table.csv"
    written.to_csv(path, index=False, sep=separator)
    table = lh.read_table(path)
    report = lh.look_over(table, "y")

    assert len(report.target) == row_count
    for name, generate_column in zip(truths, generators, strict=False):
        assert name in report.features or generate_column is generate_mixed_units
    for name in set(truths) & set(report.features):
        np.testing.assert_allclose(report.features[name], truths[name], rtol=1e-12)
    for rows in (table, written.astype(str), written.to_dict("records")):
        pd.testing.assert_frame_equal(report.prepare(rows), report.features)


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(10, 45), st.permutations(["sum", "mean", "max", "std"]))
def test_true_summaries_are_dropped(tmp_path_factory, seed, row_count, statistics):
    data, _, rng = generate_table(seed, row_count, [generate_plain_numbers])
    data["name"] = [f"place {chr(97 + i % 26)}" for i in range(row_count)]
    labels = {"sum": "Total", "mean": "Mean", "max": "Max", "std": "SD"}
    summaries = data.iloc[:, 1:].agg(statistics[: rng.integers(1, 5)]).round(2).rename(labels)
    path = tmp_path_factory.mktemp("table") / "table.csv"
    pd.concat([data, summaries.reset_index(names="name")]).to_csv(path, index=False)
    pd.testing.assert_frame_equal(lh.read_table(path), data, check_dtype=False)
