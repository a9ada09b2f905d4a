"""Turn a column of categories into columns of zeros and ones."""

import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Self

import pandas as pd

from .cells import Column, as_text
from .findings import Finding, suggest_kind

BLANK, OTHER = "(blank)", "(other)"
MAX_LEVELS = 100
MAX_INDICATOR_CELLS = 10**7  # of one category, so that its columns fit in memory


@dataclass(frozen=True)
class CategoryParser:
    """A category's levels. A blank is a level like any other, and rare levels share a column."""

    name: Hashable
    is_case_sensitive: bool
    missing_marks: frozenset[str]  # which `read_table` turned into blanks
    pooled_levels: dict[str, str] = field(default_factory=dict)  # what each level counts as
    indicators: dict[str, str] = field(default_factory=dict)  # each column's name, and its level

    def parse_column(self, column: Column) -> Column:
        """Return each cell's level. Once fitted, use the table's spelling of a known one."""
        cells = as_text(column).astype(object).fillna("").replace("", BLANK)
        if not self.pooled_levels:
            return cells
        spellings = {self._normalize_level(level): level for level in self.pooled_levels}
        levels = {
            cell: spellings.get(
                self._normalize_level(cell), BLANK if cell in self.missing_marks else cell
            )
            for cell in cells.unique()
        }
        return cells.map(levels)

    def _normalize_level(self, level: str) -> str:
        """Return a key that is equal for spellings that count as one level."""
        return level if self.is_case_sensitive else unicodedata.normalize("NFKC", level).casefold()

    def fit_levels(self, levels: Column) -> tuple[Self, list[Finding]]:
        """Return a parser with an indicator for each common level but the commonest."""
        counts = levels.value_counts().sort_index().sort_values(ascending=False, kind="stable")
        usual_spellings = self._find_usual_spellings(counts.index.tolist())
        counts = (
            counts.groupby(counts.index.map(usual_spellings))
            .sum()
            .sort_values(ascending=False, kind="stable")
        )

        max_level_count = min(MAX_LEVELS, max(10, MAX_INDICATOR_CELLS // len(levels)))
        min_row_count = 2 if len(levels) < 200 else 5
        common = counts[counts >= min_row_count].index[:max_level_count].tolist()
        rare = counts.index[len(common) :].tolist()
        if len(rare) == 1:
            common, rare = [*common, *rare], []
        pooled = {level: level for level in common} | dict.fromkeys(rare, OTHER)
        reference, *others = [*common, OTHER] if rare else common
        parser = replace(
            self,
            pooled_levels={level: pooled[usual] for level, usual in usual_spellings.items()},
            indicators={f"{self.name} = {level}": level for level in sorted(others)},
        )

        findings = [
            Finding("category", self.name, [reference], details={"columns": len(others)})
            if others
            else Finding("single_level", self.name, is_left_out=True)
        ]
        if BLANK in pooled:
            findings.append(Finding("blank_level", self.name))
        if rare:
            findings.append(Finding("pooled_levels", self.name, rare))
        if variants := [level for level, usual in usual_spellings.items() if level != usual]:
            setting = suggest_kind([self.name], "category", "keeps all spellings apart")
            details = {"usual": [usual_spellings[variants[0]]]}
            findings.append(
                Finding("merged_spellings", self.name, variants[:1], [setting], details)
            )
        return parser, findings

    def _find_usual_spellings(self, levels: list[str]) -> dict[str, str]:
        """Map each level to the first of `levels` that differs from it only in case."""
        first_spellings: dict[str, str] = {}
        return {
            level: first_spellings.setdefault(self._normalize_level(level), level)
            for level in levels
        }

    def encode_levels(self, levels: Column) -> pd.DataFrame:
        """Return the indicator columns for known `levels`."""
        pooled = levels.map(self.pooled_levels)
        indicators = {name: pooled == level for name, level in self.indicators.items()}
        return pd.DataFrame(indicators, index=levels.index, dtype=float)
