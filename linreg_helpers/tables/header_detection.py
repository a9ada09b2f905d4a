"""Find the table among a file's first rows: its names, its width and its first row of data."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import pairwise

from .findings import Finding, TableError
from .numerals import MISSING_MARKS, has_digit, is_number, is_word, parse_numeral
from .tokenizer import Row

FOOTNOTE = re.compile(r"(?i)(sources?|notes?|quelle|fuente|fonte)\s?:|[#*©]\s")
UNIT = re.compile(
    r"[(\[].*[)\]]|.{0,4}[°℃%$€£/²³].{0,4}|-+|[kcm]?[gmlsW]|[kc]?m[23]|lbs?|hp|mpg|years?|k?(USD|EUR)"
)


@dataclass(frozen=True)
class Layout:
    """What the first rows of a file show."""

    header: Row | None
    rows: list[Row]  # the first rows of data
    width: int
    numeric_indices: list[int]  # of the columns that mostly hold numbers
    filled_indices: list[int]  # of the columns that hold anything; spreadsheets save empty ones

    @property
    def used_width(self) -> int:
        """The width without the empty columns at the end."""
        return max(self.filled_indices, default=-1) + 1

    def get_column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows if len(row.cells) == self.width]

    def get_numeric_cells(self, row: Row) -> list[str]:
        """Return the cells of `row` that lie in numeric columns."""
        return [row.cells[j] for j in self.numeric_indices if j < len(row.cells)]

    def is_footnote(self, row: Row, follows_blank_line: bool) -> bool:
        """Return whether one of the last rows is a remark. A row that holds numbers is data."""
        first, cells = row.filled_cells[0], self.get_numeric_cells(row)
        number_count = sum(map(is_number, cells))
        if not is_word(first):
            return False
        if FOOTNOTE.match(first):
            return True
        if len(row.cells) != self.width:
            return number_count <= max(sum(map(is_word, cells)), len(self.numeric_indices) / 2)
        is_sentence = 0 in self.numeric_indices or first.count(" ") > 3 or ":" in first
        is_prose = len(row.filled_cells) == 1 and is_sentence
        return bool(self.numeric_indices) and not number_count and (follows_blank_line or is_prose)

    def build_names(self) -> list[Hashable]:
        """Return a distinct label for every column. One without a name gets its index."""
        names = _get_header_cells(self.header, self.width) if self.header else []
        if names and len(names) == self.used_width - 1 and self._has_row_labels():
            names.insert(0, "")  # R writes no name above its row labels
        max_width = max(len(row.cells) for row in self.rows)
        if self.header and not self.used_width <= len(names) <= max_width:
            details = {"line": self.header.stop, "names": len(names), "width": self.width}
            raise TableError(Finding("header_width", details=details))
        labels: dict[Hashable, None] = {}
        for index, name in enumerate(names + [""] * (self.width - len(names))):
            labels[f"{name} ({index})" if name in labels else name or index] = None
        return list(labels)

    def _has_row_labels(self) -> bool:
        """Return whether the first column counts the rows, or gives each a different word."""
        cells = self.get_column(0)
        if any(cells == [str(first + i) for i in range(len(cells))] for first in (0, 1)):
            return True
        is_text = self.rows[0].text.startswith('"') or all(map(is_word, cells))
        return is_text and len(set(cells)) == len(cells)


def detect_layout(rows: list[Row], header: int | str | None) -> Layout:
    """Infer the layout from a file's first `rows`. `header` is a line, None or "auto"."""
    if not rows:
        raise TableError(Finding("empty_file"))
    uncommented = [row for row in rows if not _is_comment(row)] or rows
    layout = _measure_columns(uncommented)
    header_row = None
    if isinstance(header, int):
        header_row = next((row for row in rows if row.start <= header < row.stop), None)
        if header_row is None:
            raise TableError(Finding("header_not_found", details={"header": header}))
    elif header:
        header_row = _find_header(rows, layout)

    if header_row:
        data_rows = rows[rows.index(header_row) + 1 :]
        while header == "auto" and data_rows[1:] and _is_unit_row(data_rows[0], header_row, layout):
            data_rows = data_rows[1:]
    else:
        data_rows = uncommented
        while data_rows and _is_title(data_rows[0], layout):
            data_rows = data_rows[1:]
    if not data_rows:
        raise TableError(Finding("no_rows"))
    filled_indices = _find_filled_indices([row.cells for row in data_rows], layout.width)
    return replace(layout, header=header_row, rows=data_rows, filled_indices=filled_indices)


def _measure_columns(rows: list[Row]) -> Layout:
    """Return a layout without a header, from those of `rows` that hold numbers."""
    numeric_rows = [row.cells for row in rows if any(map(is_number, row.cells))]
    sample = numeric_rows or [row.cells for row in rows]
    width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    columns = zip(*(cells for cells in numeric_rows if len(cells) == width), strict=True)
    numeric_indices = [
        index
        for index, cells in enumerate(columns)
        if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))
    ]
    return Layout(None, rows, width, numeric_indices, _find_filled_indices(sample, width))


def _find_filled_indices(rows: list[list[str]], width: int) -> list[int]:
    columns = zip(*(cells for cells in rows if len(cells) == width), strict=True)
    return [index for index, cells in enumerate(columns) if any(cells)]


def _is_comment(row: Row) -> bool:
    return row.text.startswith("#") and not re.match(r"#\S*[,;\t|]", row.text)


def _get_header_cells(row: Row, width: int) -> list[str]:
    """Return the names that `row` would give, without a comment sign or surplus empty cells."""
    names = list(row.cells)
    if _is_comment(row):  # NumPy writes its header as a comment
        names[:1] = filter(None, [names[0].lstrip("# ")])
    while len(names) > width and not names[-1]:
        names.pop()
    return names


def _is_title(row: Row, layout: Layout) -> bool:
    """Return whether a row above the data has the wrong width, or only a phrase in one cell."""
    if len(row.cells) != layout.width:
        return True
    has_one_phrase = row.filled_cells == row.cells[:1] and " " in row.cells[0]
    return layout.width > 1 and has_one_phrase and bool(layout.numeric_indices)


def _mark_data_rows(rows: list[Row], layout: Layout) -> list[bool]:
    """Return, for each row, whether its numeric columns mostly hold numbers."""
    later_rows = [row.cells for row in rows[len(rows) // 2 :] if len(row.cells) == layout.width]
    units_by_column = [
        {numeral.unit for cells in later_rows if (numeral := parse_numeral(cells[j]))}
        for j in layout.numeric_indices
    ]

    def is_value(cell: str, units: set[str]) -> bool:
        # A name such as "2nd floor" looks like a number with a unit, so it must occur below too.
        numeral = parse_numeral(cell)
        return numeral is not None and (len(numeral.unit) < 2 or numeral.unit in units)

    def is_data(row: Row) -> bool:
        cells = layout.get_numeric_cells(row)
        value_count = sum(map(is_value, cells, units_by_column))
        word_count = sum(cell not in MISSING_MARKS for cell in cells) - value_count
        return len(row.cells) == layout.width and not _is_comment(row) and value_count > word_count

    return [is_data(row) for row in rows]


def _count_names(row: Row, layout: Layout, is_above_data: bool) -> int:
    """Return how many columns `row` would name, or 0 if it cannot be the header."""
    names = _get_header_cells(row, layout.width)
    if _is_comment(row) and not (is_above_data and len(names) == layout.width):
        return 0
    cells = layout.get_numeric_cells(row)
    if layout.numeric_indices and all(cell in MISSING_MARKS for cell in cells):
        return 0
    filled_count = len(layout.filled_indices)
    count = min(layout.width, sum(map(bool, names)) + (names[:1] == [""]))
    is_wide_enough = len(names) >= layout.used_width - 1
    return count if is_wide_enough and count >= max(min(2, layout.width), filled_count / 2) else 0


def _find_header(rows: list[Row], layout: Layout) -> Row | None:
    """Return the first of the fullest rows of words above the data, unless that is a title."""
    is_data = _mark_data_rows(rows, layout)
    # Data starts with two such rows in succession, since a line like "Year,2020" resembles one.
    pairs = pairwise([*is_data, True])
    data_start = next((i for i, pair in enumerate(pairs) if all(pair)), len(rows))
    candidates = [row for i, row in enumerate(rows[:data_start]) if not is_data[i]]
    name_counts = [_count_names(row, layout, row is rows[data_start - 1]) for row in candidates]
    max_count = max(name_counts, default=0)
    data_rows = rows[data_start:]
    if max_count < len(layout.filled_indices) and data_rows[1:] and _has_numeric_names(data_rows):
        return data_rows[0]
    if max_count == 0:
        return _find_mismatched_header(candidates, data_rows, layout)

    best, *others = [row for i, row in enumerate(candidates) if name_counts[i] == max_count]
    for row in others if layout.numeric_indices else []:
        if row.cells == best.cells or any(map(is_number, layout.get_numeric_cells(row))):
            break
        if _is_better_header(row, best, layout):
            best = row
    return best


def _find_mismatched_header(
    candidates: list[Row], data_rows: list[Row], layout: Layout
) -> Row | None:
    """Return a line of words directly above the data, so that its wrong width is reported."""
    if not (candidates and data_rows):
        return None
    row = candidates[-1]
    is_mismatched = row.stop == data_rows[0].start and len(row.cells) != layout.width
    return row if is_mismatched and len(row.filled_cells) > 1 and not _is_comment(row) else None


def _is_better_header(row: Row, earlier: Row, layout: Layout) -> bool:
    """Return whether `earlier`, which names as many columns as `row`, is only a title."""
    widths = [len(_get_header_cells(each, layout.width)) for each in (earlier, row)]
    has_better_width = widths[0] != layout.width == widths[1]
    is_earlier_a_sentence = ", " in earlier.text and ", " not in row.text
    if has_better_width or is_earlier_a_sentence or row.start > earlier.stop:
        return True
    cells = layout.get_numeric_cells(row)
    is_distinct = len(set(row.cells)) == len(row.cells) and len(cells) > 1
    has_only_words = not has_digit("".join(set(row.cells) - set(cells)))
    return is_distinct and has_only_words and not _is_unit_row(row, earlier, layout)


def _is_unit_row(row: Row, header: Row, layout: Layout) -> bool:
    """Return whether `row` has words under the numeric columns' names that are not data."""
    cells = [cell for cell in layout.get_numeric_cells(row) if cell]
    if row.cells == header.cells or any(map(is_number, cells)) or not any(map(is_word, cells)):
        return False
    if 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) >= len(cells):
        return True
    if len(set(header.filled_cells)) < len(header.filled_cells):  # repeated names continue below
        return True
    text_cells = {cell for j, cell in enumerate(row.cells) if j not in layout.numeric_indices}
    return len(set(cells)) > 1 and text_cells <= MISSING_MARKS


def _has_numeric_names(rows: list[Row]) -> bool:
    """Return whether the first row holds years above other values, or pandas' 0, 1, 2."""

    def find_years(row: Row) -> list[str]:
        return [cell for cell in row.cells if re.fullmatch(r"(19|20)\d\d", cell)]

    first, *others = rows
    years = find_years(first)
    if len(set(years)) == len(years) == sum(map(is_number, first.cells)) > 1:
        return sum(len(find_years(row)) for row in others) < len(years) * len(others) / 4
    indices = [str(j) for j in range(len(first.cells))]
    return len(indices) > 2 and first.cells in (indices, ["", *indices[:-1]])
