"""Convert the text columns of a freshly parsed file to numbers, where they read only one way."""

import re
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from .cells import SAMPLE_SIZE, Column, as_strings
from .findings import Finding, suggest_option
from .header_detection import Layout
from .number_parsing import ParsedNumbers
from .numerals import CURRENCY, MISSING_MARKS, has_digit, infer_decimal_mark, parse_numeral
from .options import ReadOptions

PLAIN_NUMBER = re.compile(r"-?[\d.]+")


def find_code_columns(layout: Layout) -> dict[int, str]:
    """Map each column of digits with a leading zero, such as postal codes, to an example.

    Months like 01 are numbers.
    """
    examples = {}
    for index in layout.numeric_indices:
        cells = [cell for cell in layout.get_column(index) if cell not in MISSING_MARKS]
        codes = [cell for cell in cells if re.fullmatch(r"0\d\d+", cell)]
        if codes and all(map(str.isdecimal, cells)):
            examples[index] = codes[0]
    return examples


def infer_file_decimal_mark(layout: Layout, default_mark: str) -> str:
    """Return the mark that the columns agree on, or "". A cell like 1.234 takes `default_mark`."""
    marks = set()
    for index in layout.numeric_indices:
        cells = layout.get_column(index)
        marks.add(infer_decimal_mark(cells) or (default_mark if "." in "".join(cells) else ""))
    marks.discard("")
    return marks.pop() if len(marks) == 1 else ""


def normalize_text(column: Column, missing_marks: set[str]) -> Column:
    """Strip each cell and mask missing marks, as a categorical that holds each cell once."""
    row_codes, distinct = pd.factorize(column)
    stripped = (cell.strip() for cell in distinct.tolist())
    cells = np.array([None if cell in missing_marks else cell for cell in stripped], dtype=object)
    cell_codes, categories = pd.factorize(cells)
    codes = np.append(cell_codes, -1)[row_codes]
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(categories)), column.index)


def needs_preprocessing(numbers: ParsedNumbers) -> bool:
    """Return whether a column has units, magnitudes or flags, which are left to `look_over`."""
    unit = numbers.parser.unit
    is_sign = unit in ("", "%") or CURRENCY.fullmatch(unit)
    return bool(not is_sign or numbers.flagged or numbers.multiplied)


def explain_text_column(
    column: Column, name: Hashable, numbers: ParsedNumbers, options: ReadOptions
) -> Finding | None:
    """Return the reason that a mostly numeric column cannot be converted, if there is one."""
    if numbers.ambiguity:
        return replace(numbers.ambiguity, column=name)
    cells = numbers.unparsed + numbers.unitless
    if not cells:
        return None
    forms = filter(None, map(parse_numeral, numbers.unparsed[:SAMPLE_SIZE]))
    if options.decimal and any(options.decimal not in form.decimal_marks for form in forms):
        setting = suggest_option("decimal", "." if options.decimal == "," else ",")
        return Finding("wrong_decimal", name, cells[:3], [setting], {"mark": options.decimal})
    settings = []
    if len(cells) <= 50 and not any(map(has_digit, cells)):
        marks = [*options.na_values, *cells]
        settings.append(suggest_option("na_values", marks, "if they stand for missing values"))
    return Finding("stays_text", name, cells, settings, {"row": int(column.isin(cells).argmax())})


def describe_conversion(column: Column, name: Hashable, numbers: ParsedNumbers) -> list[Finding]:
    """Show one cell whose value is not what Python would read, if there is one."""
    head = column.iloc[:SAMPLE_SIZE].dropna()
    rows = [
        row for row, cell in zip(head.index, head, strict=True) if not PLAIN_NUMBER.fullmatch(cell)
    ]
    if not rows and numbers.parser.decimal_mark == ",":
        rows = column.index[column.str.contains(".", regex=False, na=False)].tolist()
    return [
        Finding("converted", name, [column[row]], details={"value": numbers.values[row]})
        for row in rows[:1]
    ]


def drop_unused_columns(
    frame: pd.DataFrame, has_header: bool, drop_row_numbers: bool | None
) -> tuple[pd.DataFrame, list[Finding]]:
    """Drop empty unnamed columns and row numbers, and count the missing values that remain."""
    empty = [name for name in frame if not isinstance(name, str) and frame[name].isna().all()]
    frame = frame.drop(columns=empty)
    for label in frame.select_dtypes("category"):
        frame[label] = as_strings(frame[label])
    if not has_header:
        frame = frame.set_axis(range(frame.shape[1]), axis=1)
    if drop_row_numbers is None:
        drop_row_numbers = has_header and _is_row_numbers(frame.iloc[:, 0])
    findings = []
    if drop_row_numbers:
        findings.append(Finding("row_numbers"))
        frame = frame.iloc[:, 1:]
    if counts := {name: count for name, count in frame.isna().sum().items() if count}:
        findings.append(Finding("missing_cells", details={"counts": counts}))
    # A new index lets pandas see whether all the remaining names are strings.
    return frame.set_axis(list(frame.columns), axis=1), findings


def _is_row_numbers(column: Column) -> bool:
    """Return whether `column` is unnamed, and holds distinct integers that are not all years."""
    is_unnamed = column.name == "Unnamed: 0" or not isinstance(column.name, str)
    if not is_unnamed or column.dtype.kind not in "iuf" or (column % 1).any():
        return False
    return column.is_unique and not column.between(1900, 2100).all()
