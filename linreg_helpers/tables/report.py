"""The result of `look_over`, which also prepares new rows."""

import textwrap
import warnings
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._internal.output import make_printable, suppress_traceback
from .categories import BLANK, CategoryParser
from .cells import Column
from .column_types import Parser
from .date_parsing import DateParser
from .findings import Finding, TableError, TableWarning, format_literal
from .number_parsing import NumberParser


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """What `look_over` found, and the table made ready to fit."""

    features: pd.DataFrame  # complete rows, numbers only, no constant or dependent column
    target: Column
    condition_number: float  # of the standardized features
    safe_alpha: float
    records: list[Finding]  # `findings`, as values
    parsers: dict[Hashable, Parser]  # of the table's columns that are used

    @property
    def findings(self) -> list[str]:
        """Each finding as a sentence, with any suggested setting on a line below it."""
        return [str(finding) for finding in self.records]

    def __repr__(self) -> str:
        wrapper = textwrap.TextWrapper(
            96, "- ", "  ", break_on_hyphens=False, break_long_words=False
        )
        lines = []
        for finding in self.records:
            lines.append(wrapper.fill(finding.format_text()))
            lines += [f"      {setting}" for setting in finding.settings]  # never wrapped
        return "\n".join(lines)

    def __str__(self) -> str:
        return make_printable(repr(self))

    @suppress_traceback
    def prepare(self, rows: Any) -> pd.DataFrame:
        """New rows, written as in your table, as the columns of `features`.

        `rows` is a DataFrame, a dict for one row, or a list of such dicts. It refuses an unseen
        category, a missing value and one that could be read in two ways. It warns of a value
        outside the data.

        Examples
        --------
        >>> from linreg_helpers import load_auto_mpg, look_over
        >>> report = look_over(load_auto_mpg(), "mpg", ["weight", "origin"], {"origin": "category"})
        >>> report.prepare({"weight": 2500, "origin": 3})
           weight  origin = 2  origin = 3
        0  2500.0         0.0         1.0
        """
        table = _as_table(rows, list(self.parsers))
        parts = []
        for name, parser in self.parsers.items():
            cells = pd.Series(table[str(name)], name=name)
            if isinstance(parser, CategoryParser):
                parts.append(_encode_category(cells, parser))
            else:
                parts.append(_parse_values(cells, parser, self.features[name]).to_frame(name))
        columns = self.features.columns
        return pd.concat(parts, axis=1)[columns].set_axis(columns, axis=1)


def _as_table(rows: Any, required: list[Hashable]) -> pd.DataFrame:
    """Return `rows` as a DataFrame with text labels, or raise TableError if a column is absent."""
    if isinstance(rows, pd.Series | Mapping) and not any(map(np.ndim, dict(rows).values())):
        rows = [dict(rows)]
    is_list = isinstance(rows, list | tuple) and all(isinstance(row, Mapping) for row in rows)
    if not (is_list or isinstance(rows, pd.DataFrame | Mapping)):
        example = format_literal(dict.fromkeys(required, "…"))
        raise TableError(Finding("invalid_rows", details={"example": example}))
    table = pd.DataFrame(rows, dtype=object if is_list else None).rename(columns=str)
    table.attrs = {}
    if absent := [name for name in required if str(name) not in table]:
        details = {"columns": absent, "required": required}
        raise TableError(Finding("missing_columns", details=details))
    return table


def _encode_category(cells: Column, parser: CategoryParser) -> pd.DataFrame:
    """Return the indicator columns of `cells`, or raise TableError for an unseen level."""
    levels = parser.parse_column(cells)
    if unseen := sorted(set(levels) - set(parser.pooled_levels)):
        details = {"levels": sorted(parser.pooled_levels)}
        raise TableError(Finding("unseen_category", cells.name, unseen, details=details))
    return parser.encode_levels(levels)


def _parse_values(cells: Column, parser: NumberParser | DateParser, fitted: Column) -> Column:
    """Parse `cells` or raise TableError, and warn of values outside the range of `fitted`."""
    values = parser.parse_column(cells)
    if values.isna().any():
        kind = "invalid_date" if isinstance(parser, DateParser) else "invalid_number"
        invalid = cells[values.isna()].astype(object).fillna(BLANK).astype(str).unique().tolist()
        details = {"example": parser.format_value(fitted.iloc[0])}
        raise TableError(Finding(kind, cells.name, invalid, details=details))
    low, high = fitted.min(), fitted.max()
    if outside := cells[~values.between(low, high)].astype(str).unique().tolist():
        details = {"low": parser.format_value(low), "high": parser.format_value(high)}
        finding = Finding("extrapolation", cells.name, outside, details=details)
        warnings.warn(TableWarning(finding), stacklevel=4)
    return values
