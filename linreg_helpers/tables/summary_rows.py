"""Find the rows that are computed from the others. A label alone never makes a row a summary."""

import functools
import re
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from .._internal.types import Vector
from .cells import Column

MAX_BOTTOM_ROWS = 8
# A row counts as a summary if data would agree with a statistic this rarely by chance.
MAX_CHANCE_WITH_LABEL, MAX_CHANCE_WITHOUT_LABEL = 0.01, 1e-4

STATISTICS: dict[str, Callable[[Vector], float]] = {
    "min": np.nanmin,
    "max": np.nanmax,
    "median": np.nanmedian,
    "count": lambda values: float(np.sum(~np.isnan(values))),
    "std": np.nanstd,
    "sample std": functools.partial(np.nanstd, ddof=1),
    "variance": np.nanvar,
    "sample variance": functools.partial(np.nanvar, ddof=1),
}
STATISTICS_BY_LABEL = {
    r"(grand )?(totals?|totale|totaal|sum|summe|gesamt)": ["sum"],
    r"mean|average|avg|mittelwert|moyenne": ["mean"],
    r"median": ["median"],
    r"min(imum)?": ["min"],
    r"max(imum)?": ["max"],
    r"sd|std\.?( ?dev\.?)?|stdev": ["std", "sample std"],
}
SUBTOTAL_LABEL = re.compile(r"(?i)total|summe|gesamt")


def get_named_statistics(label: object) -> list[str]:
    """Return the statistics that a row's `label` names."""
    for pattern, names in STATISTICS_BY_LABEL.items():
        if re.fullmatch(f"(?i)({pattern}):?", str(label)):
            return names
    return []


def find_summary_rows(columns: list[Vector], labels: Column | None) -> list[int]:
    """Return the indices of subtotals, and of summaries in the first row and the last rows."""
    subtotals = [] if labels is None else list(_iter_subtotals(columns, labels))
    indices = np.delete(np.arange(len(columns[0])), subtotals)
    if subtotals and labels is not None:
        columns, labels = [column[indices] for column in columns], labels.iloc[indices]
    return sorted(subtotals + indices[_find_edge_summaries(columns, labels)].tolist())


def _compute_rounding_error(values: Vector) -> Vector:
    """Return half a unit in the last decimal of each value."""
    decimal_counts = sum((values.round(digits) != values).astype(int) for digits in range(12))
    return np.asarray(0.5001 * 10.0**-decimal_counts)


def _iter_subtotals(columns: list[Vector], labels: Column) -> Iterator[int]:
    """Yield the rows labeled as totals whose numbers mostly add up the rows since the last one."""
    distinct = labels.dropna().unique().tolist()
    if not SUBTOTAL_LABEL.search("\n".join(distinct)):
        return
    start = 0
    is_labeled = labels.isin([label for label in distinct if SUBTOTAL_LABEL.search(label)])
    for index in np.flatnonzero(is_labeled).tolist():
        row = np.array([column[index] for column in columns], dtype=float)
        sums = np.array([np.nansum(column[start:index]) for column in columns])
        match_count = np.sum((np.abs(row - sums) <= _compute_rounding_error(row)) & (sums != 0))
        if index - start > 1 and 2 * match_count > np.sum(~np.isnan(row) & (sums != 0)):
            yield index
            start = index + 1


class _DataRows:
    """The rows between a possible summary at the top and a block of them at the bottom."""

    def __init__(self, columns: list[Vector], sums: Vector, counts: Vector) -> None:
        self.columns, self.counts = columns, counts
        self._statistics = {"sum": sums, "mean": sums / counts}
        self._sample = np.array([column[:1000] for column in columns], dtype=float)
        self._low, self._high = np.nanmin(self._sample, axis=1), np.nanmax(self._sample, axis=1)

    def match_statistic(self, row: Vector, name: str) -> NDArray[np.bool_]:
        """Return which entries of `row` equal the statistic `name`, up to their rounding."""
        if name not in self._statistics:
            self._statistics[name] = np.array([STATISTICS[name](each) for each in self.columns])
        statistic, tolerance = self._statistics[name], _compute_rounding_error(row)
        if name == "sum":  # the terms may have been rounded after they were added
            term_error = np.minimum(2 * tolerance * np.sqrt(self.counts), 0.002 * np.abs(statistic))
            tolerance = np.maximum(tolerance, term_error) + 1e-9 * np.abs(statistic)
        return np.abs(row - statistic) <= tolerance

    def estimate_chance(self, row: Vector, is_matched: NDArray[np.bool_]) -> float:
        """Return the probability that a row of data has the matched entries of `row`."""
        # A minimum or a maximum always ties with one row, so only further ties count.
        tie_shares = (np.sum(self._sample == row[:, None], axis=1) - 1) / self._sample.shape[1]
        spans = np.maximum(self._high, row) - np.minimum(self._low, row)
        chances = np.maximum(tie_shares, np.fmin(1, 2 * _compute_rounding_error(row) / spans))
        # Data seldom lies beyond all the other rows, as a sum or a standard deviation often does.
        is_outside = (row < self._low) | (row > self._high)
        chances = np.where(is_outside, chances / (2 * self.counts), chances)
        return float(np.prod(chances[is_matched]))

    def estimate_best_chance(self, row: Vector, names: list[str]) -> float:
        """Return the least chance among the statistics `names` that match all of `row`, or inf."""
        is_given, chances = ~np.isnan(row), [np.inf]
        for name in names:
            is_matched = self.match_statistic(row, name)
            if is_given.any() and is_matched[is_given].all():
                chances.append(self.estimate_chance(row, is_matched))
        return min(chances)

    def is_proven_summary(self, row: Vector, names: list[str], has_labels: bool) -> bool:
        """Return whether the numbers of `row` prove it a summary. Its label names `names`."""
        is_sum, is_mean = self.match_statistic(row, "sum"), self.match_statistic(row, "mean")
        if names == ["sum"]:  # a total row often holds ratios too
            is_supported = is_sum.any() or (is_mean | np.isnan(row)).all()
            chance = self.estimate_chance(row, is_sum | is_mean)
            return bool(is_supported and chance < MAX_CHANCE_WITH_LABEL)
        if names:
            return self.estimate_best_chance(row, names) < MAX_CHANCE_WITH_LABEL
        row_count = len(self.columns[0])
        if row_count < (3 if has_labels else 5) or not (is_sum | is_mean | np.isnan(row)).all():
            return False
        sum_count = np.sum(is_sum & (np.abs(row) > 3 * _compute_rounding_error(row)))
        min_sum_count = 1 if has_labels and row_count > 5 and len(row) == 1 else 2
        is_rare = self.estimate_chance(row, is_sum | is_mean) < MAX_CHANCE_WITHOUT_LABEL
        return bool(sum_count >= min_sum_count or (has_labels and is_rare))


def _find_edge_summaries(columns: list[Vector], labels: Column | None) -> list[int]:
    """Return the largest set of rows at the two ends that summarize the rows between them."""
    row_count = len(columns[0])
    edge_indices = {0, *range(max(0, row_count - MAX_BOTTOM_ROWS), row_count)}
    rows = {i: np.array([column[i] for column in columns], dtype=float) for i in edge_indices}
    names: dict[int, list[str]] = {index: [] for index in edge_indices}
    if labels is not None:
        for index in edge_indices:
            statistics = get_named_statistics(labels.iloc[index])
            if statistics and (labels == labels.iloc[index]).sum() == 1:  # else it is a category
                names[index] = statistics
    sums, counts = np.array([(np.nansum(each), np.sum(each == each)) for each in columns]).T

    for bottom_count in range(min(MAX_BOTTOM_ROWS, row_count - 2), -1, -1):
        for top_count in (1, 0):
            stop = row_count - bottom_count
            indices = [*range(top_count), *range(stop, row_count)]
            if not indices or stop - top_count < 2:
                continue
            block = np.array([rows[index] for index in indices])
            data = _DataRows(
                [column[top_count:stop] for column in columns],
                sums - np.nansum(block, axis=0),
                counts - np.sum(block == block, axis=0),
            )
            proven = [
                i for i in indices if data.is_proven_summary(rows[i], names[i], labels is not None)
            ]
            if not proven:
                continue
            first_proven = min((index for index in proven if index >= stop), default=row_count)
            summaries = [
                i
                for i in indices
                if i in proven or _is_in_block(data, rows[i], names[i], i > first_proven)
            ]
            # An unknown statistic below a proven summary is kept, but does not hide that one.
            if all(index in summaries or index > first_proven for index in indices):
                return summaries
    return []


def _is_in_block(data: _DataRows, row: Vector, names: list[str], is_below_summary: bool) -> bool:
    """Return whether an unproven `row` belongs with the proven summaries."""
    if is_below_summary and names:
        return True
    chance = data.estimate_best_chance(row, ["sum", "mean", *STATISTICS])
    return chance <= (1 if is_below_summary else MAX_CHANCE_WITH_LABEL)
