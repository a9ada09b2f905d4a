"""Convert and sample a column of cells."""

import pandas as pd

type Column = pd.Series

SAMPLE_SIZE = 300


def as_strings(column: Column) -> Column:
    """Cast to strings. Missing cells stay missing, where Colab's pandas 2 would write "nan"."""
    return column.astype("str").where(column.notna())


def format_cell(cell: object) -> str:
    """Return a cell as it would be typed: 3, not 3.0."""
    return repr(float(cell)).removesuffix(".0") if isinstance(cell, float) else str(cell)


def as_text(column: Column) -> Column:
    """Return each cell as it would be typed, without surrounding spaces."""
    if not isinstance(column.dtype, pd.StringDtype):
        column = as_strings(column.astype(object).map(format_cell, "ignore")).astype(object)
    return column.str.strip() if column.notna().any() else column


def sample_cells(column: Column) -> list[str]:
    """Return up to about SAMPLE_SIZE cells that are not missing, spread over the column."""
    sample = column.iloc[:: 1 + len(column) // SAMPLE_SIZE].dropna()
    return list(sample if len(sample) else column.dropna().iloc[:SAMPLE_SIZE])
