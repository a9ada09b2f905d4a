"""Infer how a column writes its numbers, and parse any cell by that format."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._internal.types import Vector
from .cells import Column, sample_cells
from .findings import Finding, suggest_option
from .numerals import CURRENCY, Numeral, has_digit, infer_decimal_mark, is_number, parse_numeral

# Cells that differ only in their nonzero digits have the same form, so each form is parsed once.
_MASK_DIGITS = str.maketrans("12345678", "9" * 8)
_DIGIT_OUTSIDE_UNIT = re.compile(r"(?<![^\W\d])(?<!/)[1-8]")
_BOOLEANS = {"true": 1.0, "false": 0.0}


@dataclass(frozen=True)
class GroupedCells:
    """A text column's distinct cells, grouped by their numeric form."""

    cells: NDArray[np.object_]
    codes: NDArray[np.intp]  # for each row, an index into `cells`, or −1 if it is missing
    counts: NDArray[np.intp]  # for each cell, its number of rows
    indices_by_form: dict[Numeral, NDArray[np.intp]]

    @classmethod
    def from_column(cls, column: Column) -> Self:
        codes, distinct = pd.factorize(column)
        cells = np.asarray(distinct, dtype=object)
        joined = "\0".join(cells)
        indices_by_form = _group_by_form(joined.translate(_MASK_DIGITS))
        if any(has_digit(form.unit) for form in indices_by_form):  # m2 must not become m9
            indices_by_form = _group_by_form(_DIGIT_OUTSIDE_UNIT.sub("9", joined))
        return cls(cells, codes, np.bincount(codes[codes >= 0]), indices_by_form)

    def count_rows(self, form: Numeral) -> int:
        return int(self.counts[self.indices_by_form[form]].sum())

    def get_example(self, form: Numeral) -> str:
        return str(self.cells[self.indices_by_form[form][0]])


def _group_by_form(masked_cells: str) -> dict[Numeral, NDArray[np.intp]]:
    """Map each form to the indices of its cells. `masked_cells` is joined by NUL characters."""
    mask_codes, masks = pd.factorize(np.array(masked_cells.split("\0"), dtype=object))
    form_codes: dict[Numeral | None, int] = {}
    form_of_mask = [form_codes.setdefault(parse_numeral(mask), len(form_codes)) for mask in masks]
    form_of_cell = np.array(form_of_mask)[mask_codes]
    indices = pd.Series(form_of_cell).groupby(form_of_cell).indices
    return {form: np.asarray(indices[code]) for form, code in form_codes.items() if form}


@dataclass(frozen=True)
class NumberParser:
    """The format of a numeric column. It parses the table's cells and those of new rows alike."""

    decimal_mark: str = ""  # if it is unknown, a cell such as 1,234 does not parse
    unit: str = ""
    is_mark_required: bool = False  # whether a cell that needs the other mark does not parse
    has_magnitudes: bool = True  # whether k, M and B multiply
    is_boolean: bool = False
    marker: float = math.nan  # a value that stands for "missing"

    def get_exponent(self, form: Numeral) -> int | None:
        """Return the power of ten that multiplies cells of `form`; None if they do not parse."""
        if form.is_ambiguous and not self.decimal_mark:
            return None
        if self.is_mark_required and self.decimal_mark not in form.decimal_marks:
            return None
        if form.exponent and not self.has_magnitudes:
            return 0 if form.suffix.strip() == self.unit else None
        return form.exponent if form.unit in (self.unit, "") else None

    def parse_groups(self, groups: GroupedCells) -> Vector:
        """Return the value of each distinct cell, or NaN."""
        values = np.full(len(groups.cells), np.nan)
        for form, indices in groups.indices_by_form.items():
            exponent = self.get_exponent(form)
            if exponent is not None:
                digits = form.parse_digits(groups.cells[indices], self.decimal_mark)
                # Rounding makes 1.1k exactly 1100.
                values[indices] = (digits * 10**exponent).round(4) if exponent else digits
        return values

    def parse_column(self, column: Column) -> Column:
        """Return `column` as floats, with NaN for each cell that does not parse."""
        if column.dtype.kind in "biuf":
            values = column.astype(float)
        else:
            column = column.astype(object)
            is_text = column.map(lambda cell: isinstance(cell, str)).to_numpy(dtype=bool)
            values = pd.to_numeric(column.mask(is_text), errors="coerce").astype(float)
            if is_text.any():
                values[is_text] = self._parse_text(column[is_text].str.strip())
        return values.where(np.isfinite(values) & (values != self.marker))

    def _parse_text(self, text: Column) -> Vector:
        groups = GroupedCells.from_column(text)
        values = self.parse_groups(groups)
        if self.is_boolean:
            for index, cell in enumerate(groups.cells):
                values[index] = _BOOLEANS.get(cell.lower(), values[index])
        return values[groups.codes]

    def format_value(self, value: float) -> str:
        return f"{value:.10g}"


@dataclass(frozen=True)
class ParsedNumbers:
    """A text column read as numbers."""

    parser: NumberParser
    values: Vector  # NaN where a cell is missing or does not parse
    unparsed: list[str]  # the distinct cells that do not parse
    unitless: list[str]  # the distinct cells that lack a unit which the others have
    flagged: list[str]  # one cell of each form with a flag
    multiplied: list[str]  # one cell of each form with k, M or B
    ambiguity: Finding | None  # why the decimal mark is unknown, if a cell needs it


def parse_numbers(
    column: Column, file_mark: str, *, mark_beside_units: str = "", is_mark_required: bool = False
) -> ParsedNumbers | None:
    """Infer the format of a text column and parse it. Return None if it is mostly not numbers.

    `file_mark` is the decimal mark of the file's other columns, or the user's. Failing that,
    cells with a unit take `mark_beside_units`.
    """
    sample = sample_cells(column)
    if not any(2 * sum(map(is_number, cells)) >= len(cells) > 0 for cells in (sample, set(sample))):
        return None
    groups = GroupedCells.from_column(column)
    unit_and_magnitudes = _infer_unit(groups)
    if unit_and_magnitudes is None:
        return None
    unit, has_magnitudes = unit_and_magnitudes
    forms = [form for form in groups.indices_by_form if form.unit in (unit, "")]
    mark, ambiguity = file_mark, None
    if not is_mark_required:
        if unit or any(form.exponent for form in forms):
            file_mark = file_mark or mark_beside_units
        mark, ambiguity = _infer_column_mark(column, groups, forms, file_mark)
    parser = NumberParser(mark, unit, is_mark_required, has_magnitudes)

    values = parser.parse_groups(groups)
    parsed_forms = [form for form in forms if parser.get_exponent(form) is not None]
    unitless = []
    if unit and not CURRENCY.fullmatch(unit):  # a spreadsheet often shows the sign on some cells
        for form in parsed_forms:
            if not form.unit and form.suffix.strip() != unit:
                indices = groups.indices_by_form[form]
                unitless += groups.cells[indices[values[indices] != 0]].tolist()
    return ParsedNumbers(
        parser,
        np.append(values, np.nan)[groups.codes],
        unparsed=groups.cells[np.isnan(values)].tolist(),
        unitless=unitless,
        flagged=[groups.get_example(form) for form in parsed_forms if form.is_flagged],
        multiplied=[groups.get_example(form) for form in parsed_forms if parser.get_exponent(form)],
        ambiguity=ambiguity,
    )


def _infer_unit(groups: GroupedCells) -> tuple[str, bool] | None:
    """Return the commonest unit and whether k, M and B multiply; None if no unit is common.

    Addresses such as "12 Mill Lane" look like numbers with units, but share none.
    """
    row_counts = Counter[str]()
    for form in groups.indices_by_form:
        row_counts[form.unit] += groups.count_rows(form)
    currencies = [unit for unit, _ in row_counts.most_common() if CURRENCY.fullmatch(unit)]
    unit, row_count = row_counts.most_common(1)[0]
    if currencies and not unit:
        unit = currencies[0]
    if not currencies and 2 * row_count < row_counts.total():
        return None
    suffixes = {form.suffix for form in groups.indices_by_form}
    if not unit and suffixes == {" K"}:  # kelvins
        return "K", False
    # Beside plain numbers, and with no k or M between them, 3B is a grade or a flat.
    return unit, bool(unit) or suffixes != {"", "B"}


def _infer_column_mark(
    column: Column, groups: GroupedCells, forms: list[Numeral], file_mark: str
) -> tuple[str, Finding | None]:
    """Return the decimal mark for cells such as 1,234, or else the reason that it is unknown."""
    examples_by_mark = {
        form.decimal_marks: groups.get_example(form)
        for form in forms
        if len(form.decimal_marks) == 1
    }
    ambiguous = [groups.get_example(form) for form in forms if form.is_ambiguous]
    integers = [
        cell
        for form in forms
        if not form.has_punctuation
        for cell in groups.cells[groups.indices_by_form[form][:1000]]
    ]

    if len(examples_by_mark) == 2:
        if ambiguous:
            return "", Finding(
                "mixed_decimal", column.name, [*examples_by_mark.values(), ambiguous[0]]
            )
        return "", None
    if examples_by_mark:
        ((mark, example),) = examples_by_mark.items()
        contradicts_file = file_mark not in ("", mark)
        if contradicts_file and integers and not infer_decimal_mark(sample_cells(column)):
            return "", Finding("mixed_decimal", column.name, [integers[0], example])
        return mark, None
    if file_mark or not ambiguous:
        return file_mark, None
    # Beside 760, and with no 7400, the comma of 7,400 can only group thousands.
    if max((sum(map(str.isdecimal, cell)) for cell in integers), default=0) == 3:
        return ("," if "." in ambiguous[0] else "."), None
    settings = [
        suggest_option("decimal", ",", "1.500 is fifteen hundred, and 1,5 is one and a half"),
        suggest_option("decimal", ".", "1,500 is fifteen hundred, and 1.5 is one and a half"),
    ]
    return "", Finding("ambiguous_decimal", column.name, ambiguous[:1], settings)
