"""The grammar of one numeric cell: 1,234.5 or 1.234,5, perhaps with a unit or a footnote flag."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .._internal.types import Vector

MISSING_MARKS = {"", "?", "-", "--", "---", "–", "—", ".", "..", "<NA>", "NaN"}
MISSING_MARKS |= {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!"}
for _word in ("na", "n/a", "n.a.", "nan", "null", "missing"):
    MISSING_MARKS |= {_word, _word.upper(), _word.capitalize()}

CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₹₩₽]")
MAGNITUDE_EXPONENTS = {"k": 3, "K": 3, "M": 6, "B": 9}
# Statistical offices append these. The letters mean break, estimated, provisional and unreliable.
FLAG = re.compile(r" [bepu]{1,3}| ?(?:[*†‡#]+|\(\w\)|\[\w+\])")

_TO_ASCII = str.maketrans("０１２３４５６７８９．，−\u00a0\u202f\u2009'’", "0123456789.,-     ")
_UNIT = r"[^\d\s.,:()+-][^\d()]{0,14}(?:\d|(?<=/)\d00 ?[a-zA-Z]{1,2})?"  # kg, m2, l/100km
_CELL = re.compile(
    rf"(?P<open>\(?)(?P<minus>-?)(?P<prefix>{CURRENCY.pattern}|Rs\.?|USD|EUR|GBP|INR|) ?"
    r"(?P<digits>[+-]? ?[\d.,](?:[\d., ]*[\d.,])?(?:[eE][+-]?\d+)?)"
    rf"(?P<suffix> ?(?:{_UNIT}|\(\w\)|\[\w+\]|))(?P<close>\)?)"
)
_MAGNITUDE = re.compile(rf" ?([kKMB])( .+|{CURRENCY.pattern}|)")
_GRAMMAR_BY_DECIMAL_MARK = {
    mark: re.compile(
        rf"[+-]? ?(?:(?:\d+\{mark}?\d*|\{mark}\d+)(?:[eE][+-]?\d+)?"
        rf"|(?:[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+|[1-9]\d?(?:\{group}\d\d)+\{group}\d{{3}})"
        rf"(?:\{mark}\d*)?)"
    )
    for mark, group in (".,", ",.")
}
_MONTH_WITH_POINT = re.compile(r"\d\d?\.(19|20)\d\d|0\d\.\d\d")


class Numeral(NamedTuple):
    """The form of a numeric cell, without its value."""

    decimal_marks: str  # under which it is a number: both for 12 and for 1,234
    has_punctuation: bool  # whether its digits hold a point or a comma
    unit: str  # without any magnitude or flag
    suffix: str  # everything after the digits, as written
    exponent: int  # of its magnitude: 3 for k
    start: int  # its digits are cell[start : len(cell) - tail_length]
    tail_length: int
    is_negative: bool

    @property
    def is_ambiguous(self) -> bool:
        """Whether its value depends on the decimal mark, as that of 1,234 does."""
        return self.has_punctuation and len(self.decimal_marks) == 2

    @property
    def is_flagged(self) -> bool:
        return FLAG.fullmatch(self.suffix) is not None

    def parse_digits(self, cells: Iterable[str], decimal_mark: str) -> Vector:
        """Return the values of `cells` of this form, before any magnitude is applied."""
        if len(self.decimal_marks) == 1:
            decimal_mark = self.decimal_marks
        group_separator = "." if decimal_mark == "," else ","
        text = "\n".join(cell[self.start : len(cell) - self.tail_length] for cell in cells)
        text = text.translate(_TO_ASCII).replace(" ", "").replace(group_separator, "")
        values = np.array(text.replace(",", ".").split("\n"), dtype=float)
        return -values if self.is_negative else values


@functools.lru_cache(10_000)
def parse_numeral(cell: str) -> Numeral | None:
    """Return the form of `cell`, or None unless it is a number with at most a unit or a flag."""
    match = _CELL.fullmatch(cell.translate(_TO_ASCII)) if len(cell) < 60 else None
    if not match or bool(match["open"]) != bool(match["close"]):
        return None
    digits, suffix = match["digits"], match["suffix"]
    marks = "".join(
        mark for mark, rule in _GRAMMAR_BY_DECIMAL_MARK.items() if rule.fullmatch(digits)
    )
    if not marks:
        return None
    unit_suffix, exponent = suffix, 0
    if FLAG.fullmatch(suffix):
        unit_suffix = ""
    elif magnitude := _MAGNITUDE.fullmatch(suffix):
        unit_suffix, exponent = magnitude[2], MAGNITUDE_EXPONENTS[magnitude[1]]
    unit = f"{match['prefix']} {unit_suffix.strip()}".strip()
    if marks == ".," and "," in digits and unit in ("$", "£", "¥", "₹"):
        marks = "."
    start, end = match.span("digits")
    return Numeral(
        decimal_marks=marks,
        has_punctuation="." in digits or "," in digits,
        unit=unit,
        suffix=suffix,
        exponent=exponent,
        start=start,
        tail_length=len(cell) - end,
        is_negative=bool(match["open"] or match["minus"]),  # accounts show a loss in parentheses
    )


def is_number(cell: str) -> bool:
    return parse_numeral(cell) is not None


def is_word(cell: str) -> bool:
    """Return whether `cell` is neither a number nor a mark for a missing one."""
    return cell not in MISSING_MARKS and not is_number(cell)


def has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))


def infer_decimal_mark(cells: Iterable[str]) -> str:
    """Return the decimal mark that a column clearly uses, or "". A few like 1,2 may be lists."""
    numerals = {cell: numeral for cell in cells if (numeral := parse_numeral(cell))}
    marks = {
        numeral.decimal_marks
        for cell, numeral in numerals.items()
        if len(numeral.decimal_marks) == 1 and not _MONTH_WITH_POINT.fullmatch(cell)
    }
    punctuated_count = sum(numeral.has_punctuation for numeral in numerals.values())
    is_clear = len(marks) == 1 and punctuated_count >= min(5, len(numerals) / 2)
    return marks.pop() if is_clear else ""
