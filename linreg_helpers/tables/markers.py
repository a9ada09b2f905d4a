"""Find numbers such as −200 or 9999 that stand for "missing"."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from .cells import Column

ALL_NINES = re.compile(r"-?99+(\.9+)?|-9")
NEGATIVE_ROUND_NUMBER = re.compile(r"-[1-9]00+")
# The gap to the other values that proves a marker, in units of their range. Prices and counts
# often have a long upper tail, and prices end in nines, so a positive marker needs more.
MIN_NEGATIVE_GAP, MIN_POSITIVE_GAP = 1, 5


@dataclass
class MarkerCandidate:
    """An extreme value that looks like a marker, and the columns that hold it."""

    columns: list[Hashable] = field(default_factory=list)
    is_proven: bool = False


def find_marker_candidates(columns: Mapping[Hashable, Column]) -> dict[float, MarkerCandidate]:
    """Return the possible markers. One that is proven in one column counts in all."""
    candidates: dict[float, MarkerCandidate] = {}
    for name, column in columns.items():
        for value in {column.min(), column.max()}:
            is_nines = ALL_NINES.fullmatch(f"{value:.10g}") is not None
            if not (is_nines or NEGATIVE_ROUND_NUMBER.fullmatch(f"{value:.10g}")):
                continue
            is_value = column == value
            others = column[~is_value]
            if others.nunique() < 3:
                continue
            gap = (others - value).abs().min() / (others.max() - others.min())
            is_only_negative = value < 0 <= others.min()
            if gap <= 1 / 4 and not is_only_negative:
                continue
            candidate = candidates.setdefault(float(value), MarkerCandidate())
            candidate.columns.append(name)
            if value < 0:
                is_far = gap > MIN_NEGATIVE_GAP or (is_nines and is_only_negative)
            else:
                is_far = gap > MIN_POSITIVE_GAP
            is_repeated = is_value.sum() > 1
            if is_far and (is_repeated or (is_nines and value < 0)):
                is_real = is_repeated and _is_extreme_elsewhere(is_value, value, columns)
                candidate.is_proven |= not is_real
    return candidates


def _is_extreme_elsewhere(rows: Column, value: float, columns: Mapping[Hashable, Column]) -> bool:
    """Return whether another column sets all `rows` far apart too, as it would for real values."""
    for column in columns.values():
        selected, others = column[rows], column[~rows]
        gap = max(selected.min() - others.max(), others.min() - selected.max())
        if selected.nunique() > 1 and value not in selected.array and gap > others.std():
            return True
    return False
