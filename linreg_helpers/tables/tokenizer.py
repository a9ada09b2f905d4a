"""Split lines of text into cells, and detect the separator."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .numerals import has_digit, is_word, parse_numeral

WHITESPACE = r"\s+"  # any run of spaces and tabs, as pandas spells it
WIDE_WHITESPACE = r"\s\s+"  # two or more, where names or values contain single spaces
HEAD_ROW_COUNT = 200  # the rows from which the format is inferred


class Row(NamedTuple):
    """A row's cells, and its lines from `start` up to `stop`, counting from 0."""

    cells: list[str]
    start: int
    stop: int
    text: str = ""  # its first line, as written

    @property
    def filled_cells(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def iter_lines(data: bytes) -> Iterator[str]:
    return (line.decode() for line in io.BytesIO(data))


def iter_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Yield the rows that are not blank. A quoted cell, such as a wrapped name, may span lines."""
    row_lines: list[str] = []

    def iter_normalized_lines() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            if separator == WIDE_WHITESPACE:
                yield re.sub(WIDE_WHITESPACE, "\t", line.strip())
            elif separator == WHITESPACE:
                yield line.replace("\t", " ").strip()
            else:
                yield line

    delimiter = {WHITESPACE: " ", WIDE_WHITESPACE: "\t"}.get(separator, separator)
    reader = csv.reader(iter_normalized_lines(), delimiter=delimiter, skipinitialspace=True)
    for raw_cells in reader:
        if any(raw_cells) and any(cells := [" ".join(cell.split()) for cell in raw_cells]):
            yield Row(cells, reader.line_num - len(row_lines), reader.line_num, row_lines[0])
        row_lines.clear()


class SeparatorScore(NamedTuple):
    """How well a separator splits some lines. A larger tuple is better."""

    is_even: bool  # whether most rows have the same number of cells, and more than one
    number_count: int
    negated_word_count: int
    even_row_count: int


def _score_separator(lines: list[str], separator: str) -> SeparatorScore:
    try:
        rows = [row.cells for row in iter_rows(lines, separator)]
    except csv.Error:
        rows = []
    data_rows = [row for row in rows if has_digit("".join(row))][-40:] or rows or [[]]
    width, count = Counter(map(len, data_rows)).most_common(1)[0]
    cells = [cell for row in data_rows for cell in row]
    # Under the wrong separator, "2;3" would pass for 2 with a unit.
    numerals = filter(None, map(parse_numeral, cells))
    return SeparatorScore(
        is_even=width > 1 and count >= len(data_rows) / 2,
        number_count=sum(not re.search(r"[,;|]", numeral.suffix) for numeral in numerals),
        negated_word_count=-sum(map(is_word, cells)),
        even_row_count=sum(len(row) == width for row in rows),
    )


def detect_separator(data: bytes) -> str:
    """Return the separator that gives rows of equal length, with the most numbers in them."""
    filled_lines = (line for line in iter_lines(data) if line.strip(",;|\t\n "))
    lines = list(itertools.islice(filled_lines, HEAD_ROW_COUNT))
    scores = {
        each: _score_separator(lines, each) for each in [*";\t|,", WHITESPACE, WIDE_WHITESPACE]
    }
    character = max(";\t|,", key=lambda each: scores[each])
    whitespace = max(
        [WHITESPACE, WIDE_WHITESPACE],
        key=lambda each: (scores[each].is_even, scores[each].even_row_count, scores[each]),
    )
    # Text often contains spaces, so they separate only if they fit as many rows, with fewer words.
    by_whitespace, by_character = scores[whitespace], scores[character]
    is_whitespace_better = (
        by_whitespace.is_even
        and by_whitespace.even_row_count >= by_character.even_row_count
        and by_whitespace.number_count >= by_character.number_count
        and (by_whitespace.negated_word_count, by_whitespace.even_row_count)
        > (by_character.negated_word_count, by_character.even_row_count)
    )
    return whitespace if is_whitespace_better or not by_character.is_even else character
