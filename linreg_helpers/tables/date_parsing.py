"""Infer how a column writes its dates, and parse any cell by that format."""

import datetime
import re
import warnings
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

import pandas as pd

from .cells import Column, as_text

type DateOrder = Literal["day first", "month first"]

UNIX_EPOCH = pd.Timestamp(0, tz="UTC")
MAX_YEARS_AHEAD = 10  # two-digit years are put no further into the future than this
MONTH_NAMES = [
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
]
MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(MONTH_NAMES, start=1)
    for length in (3, len(name))
} | {"sept": 9}

_MONTH = f"(?P<month>{'|'.join(MONTH_NUMBERS)})"
_YEAR = r"(?P<year>[12]\d{3}|\d\d)"
_TIME = r"(?P<time>,?[ T]\d.*)?"
PACKED_DATE = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>0[1-9]|[12]\d|3[01])"
)
# In this pattern alone, `day` and `month` are the first and second field, in either order.
_UNORDERED_DATE = re.compile(
    rf"(?P<day>[0-3]?\d)(?P<separator>[-/.])(?P<month>[0-3]?\d)(?P=separator){_YEAR}{_TIME}"
)
_ORDERED_DATES = [
    PACKED_DATE,
    re.compile(rf"(?P<year>[12]\d{{3}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_TIME}"),
    re.compile(r"(?P<year>[12]\d{3})[-/](?P<month>\d\d?)"),
    re.compile(r"(?P<month>\d\d?)[-/](?P<year>[12]\d{3})"),
    re.compile(rf"(?i)(?P<day>\d\d?)[- ./]+{_MONTH}[- .,/]+{_YEAR}{_TIME}"),
    re.compile(rf"(?i){_MONTH}[- .]+(?P<day>\d\d?),? {_YEAR}{_TIME}"),
    re.compile(rf"(?i){_MONTH}(?:-|[ .,]+(?=\d{{4}})){_YEAR}"),  # a spreadsheet's Mar-21 is a month
]


class DateFields(NamedTuple):
    """The parts of a date cell. If `separator` is set, `day` and `month` may be exchanged."""

    year: int
    month: int
    day: int
    time: str
    separator: str


def split_date(cell: str) -> DateFields | None:
    """Return the fields of `cell`, or None if it does not look like a date."""
    for pattern in [_UNORDERED_DATE, *_ORDERED_DATES]:
        if match := pattern.fullmatch(cell):
            fields = match.groupdict()
            month = MONTH_NUMBERS.get(fields["month"].lower()) or int(fields["month"])
            day, time = int(fields.get("day", 1)), fields.get("time") or ""
            return DateFields(int(fields["year"]), month, day, time, fields.get("separator", ""))
    return None


def infer_date_order(dates: list[DateFields]) -> DateOrder | None:
    """Return the order that the dates imply, or None if they imply neither or both."""
    unordered = [date for date in dates if date.separator]
    is_day_first = any(date.day > 12 or date.separator == "." for date in unordered)
    is_month_first = any(date.month > 12 for date in unordered)
    if is_day_first == is_month_first:
        return None
    return "day first" if is_day_first else "month first"


def _expand_year(year: int, first_year: int) -> int:
    """Put a two-digit `year` in the hundred years from `first_year`."""
    return year if year >= 100 else first_year + (year - first_year) % 100


def infer_first_year(years: set[int]) -> int | None:
    """Return the start of the hundred years that give `years` the shortest span.

    Among equal spans the most recent wins. The result is None if no year has two digits.
    """
    short_years = {year for year in years if year < 100}
    if not short_years:
        return None

    def compute_span(first_year: int) -> int:
        expanded = [_expand_year(year, first_year) for year in years]
        return max(expanded) - min(expanded)

    last_year = max(datetime.date.today().year + MAX_YEARS_AHEAD, *years)
    best = min(range(last_year - 99, last_year - 299, -1), key=compute_span)
    # Center the hundred years on the data, so that a new row takes the nearest century.
    expanded = [_expand_year(year, best) for year in short_years]
    return min(expanded) - (99 - (max(expanded) - min(expanded))) // 2


@dataclass(frozen=True)
class DateParser:
    """The format of a date column. A cell that it does not determine is not parsed."""

    order: DateOrder | None
    first_year: int | None  # of the hundred that two-digit years lie in
    origin: pd.Timestamp = UNIX_EPOCH  # values are days since this date

    def _format_as_iso(self, cell: str) -> str | None:
        """Rewrite `cell` with its order and century resolved, so that pandas guesses nothing."""
        date = split_date(cell)
        if date is None:
            return None
        year, month, day = date.year, date.month, date.day
        if date.separator and self.order is None and day != month:
            return None
        if date.separator and self.order == "month first":
            day, month = month, day
        if year < 100:
            if self.first_year is None:
                return None
            year = _expand_year(year, self.first_year)
        return f"{year}-{month:02}-{day:02}{date.time}" if 1 <= month <= 12 and day else None

    def _parse_timestamps(self, column: Column) -> Column:
        text = as_text(column)
        iso_cells = text.map({cell: self._format_as_iso(cell) for cell in text.dropna().unique()})
        with warnings.catch_warnings(action="ignore"):
            return pd.to_datetime(iso_cells, format="mixed", errors="coerce", utc=True)

    def fit_origin(self, column: Column) -> tuple[Self, Column]:
        """Return a parser that counts from the earliest date of `column`, and its values."""
        timestamps = self._parse_timestamps(column)
        origin = timestamps.min()
        if pd.isna(origin):
            return self, pd.Series(float("nan"), column.index)
        return replace(self, origin=origin), (timestamps - origin) / pd.Timedelta(days=1)

    def parse_column(self, column: Column) -> Column:
        """Return `column` as days since `origin`, with NaN for each cell that does not parse."""
        days: Column = (self._parse_timestamps(column) - self.origin) / pd.Timedelta(days=1)
        return days

    def format_value(self, days: float) -> str:
        return f"{self.origin.to_pydatetime(warn=False) + datetime.timedelta(days=days):%Y-%m-%d}"
