"""Parse the rows of data, from text or from a sheet, into a DataFrame of numbers and strings."""

import collections
import io
import itertools
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .cells import as_strings
from .findings import Finding, TableError
from .header_detection import Layout
from .numerals import has_digit, is_number
from .tokenizer import HEAD_ROW_COUNT, WHITESPACE, WIDE_WHITESPACE, Row, iter_lines, iter_rows

TAIL_ROW_COUNT = 100


@dataclass(frozen=True)
class ParseSettings:
    """What was inferred or given before all the rows are parsed."""

    layout: Layout
    footer_line_count: int
    text_indices: set[int]  # of the columns to keep as written
    decimal_mark: str  # "" if it is unknown
    missing_marks: dict[int, list[str]]  # for every column


class TextParser:
    """Delimited or aligned text. pandas parses all but the first and the last few rows."""

    def __init__(self, data: bytes, separator: str) -> None:
        self.separator = separator
        self._data = _strip_trailing_blank_rows(data, separator)

    def read_head(self) -> list[Row]:
        rows = iter_rows(iter_lines(self._data), self.separator)
        return list(itertools.islice(rows, HEAD_ROW_COUNT))

    def read_tail(self) -> list[Row]:
        """Return the last rows, with their lines counted back from the end: the last is −1."""
        lines = self._data[-100_000:].decode(errors="ignore").removesuffix("\n").split("\n")
        rows: list[Row] = []
        for index in range(-1, -min(len(lines), TAIL_ROW_COUNT) - 1, -1):
            if lines[index].count('"') % 2:  # it may end a quoted cell that began earlier
                break
            for row in iter_rows([lines[index]], self.separator):
                rows.append(row._replace(start=index, stop=index + 1))
        return rows[::-1]

    def drop_trailing_words(self) -> list[Finding]:
        """In aligned text, remove remarks such as "Provisional" that follow only some rows."""
        if self.separator not in (WHITESPACE, WIDE_WHITESPACE):
            return []
        rows = [row.cells for row in self.read_head()]
        numeric_rows = [cells for cells in rows if 2 * sum(map(is_number, cells)) >= len(cells)]
        widths = collections.Counter(len(cells) for cells in numeric_rows if has_digit(cells[-1]))
        width, row_count = widths.most_common(1)[0] if widths else (0, 0)
        if row_count < 2:
            return []
        cell, gap = rb"\S+", rb"[ \t]+"
        if self.separator == WIDE_WHITESPACE:
            cell, gap = rb"\S+(?: \S+)*+", rb"[ \t]{2,}"
        cells = rb"[ \t]*(?:%b%b){%d}[-+\d.,]+[*#]?" % (cell, gap, width - 1)
        pattern = re.compile(rb"(?m)^(%b)%b([A-Za-z]{4}[^\d\n]*)$" % (cells, gap))
        # Searching a large file whole would take longer than parsing it.
        match = pattern.search(self._data[: 2**18]) or pattern.search(self._data[-(2**18) :])
        if not match:
            return []
        self._data, line_count = pattern.subn(rb"\1", self._data)
        words = match[2].decode(errors="ignore").strip()
        return [Finding("trailing_words", cells=[words], details={"lines": line_count})]

    def parse_rows(self, settings: ParseSettings) -> tuple[pd.DataFrame, list[Finding]]:
        """Return the rows of data, and any warnings about their structure."""
        body = _TextBody(self._data, self.separator, settings)
        frame = body.read_csv(settings.text_indices)
        # pandas works in chunks, so a late word leaves a column part numbers and part text. And
        # where the decimal mark is unknown, it may have taken a late 1.200 for 1.2.
        is_point_ambiguous = not settings.decimal_mark and b"." in body.data
        unreliable_indices = {
            index
            for index, dtype in enumerate(frame.dtypes)
            if dtype == np.object_ or (is_point_ambiguous and dtype == np.float64)
        }
        if unreliable_indices - settings.text_indices:
            frame = body.read_csv(settings.text_indices | unreliable_indices)
        return frame, body.validate_structure(frame)


def _strip_trailing_blank_rows(data: bytes, separator: str) -> bytes:
    """Remove the empty rows at the end, of which spreadsheets save thousands."""
    blank_characters, chunk_size = f"{separator[0]} \t\n".encode(), 2**16
    for end in range(len(data), 0, -chunk_size):
        start = max(0, end - chunk_size)
        if content := data[start:end].rstrip(blank_characters):
            line_end = data.find(b"\n", start + len(content)) + 1
            return data[: line_end or None]
    return b""


class _TextBody:
    """The lines of data, which start at the byte `start` of `data`."""

    def __init__(self, data: bytes, separator: str, settings: ParseSettings) -> None:
        self.settings, self.is_aligned = settings, separator in (WHITESPACE, WIDE_WHITESPACE)
        self.first_line = settings.layout.rows[0].start
        start = sum(map(len, itertools.islice(io.BytesIO(data), self.first_line)))
        end = len(data)
        for _ in range(settings.footer_line_count):
            end = data.rfind(b"\n", 0, max(end - 1, 0)) + 1
        data = data[:end]  # unless there is a footer, this copies nothing
        if separator == WIDE_WHITESPACE:  # pandas' fast parser takes only one character
            stripped = re.sub(rb"(?m)^[ \t]+|[ \t]+$", b"", data[start:])
            data, start, separator = re.sub(rb"[ \t]{2,}", b"\t", stripped), 0, "\t"
        self.data, self.start, self.separator = data, start, separator

    def find_lines(self, predicate: Callable[[Row], bool]) -> list[int]:
        """Return the line numbers, from 1, of the rows that satisfy `predicate`."""
        rows = iter_rows(iter_lines(self.data[self.start :]), self.separator)
        return [self.first_line + row.start + 1 for row in rows if predicate(row)]

    def read_csv(self, text_indices: set[int]) -> pd.DataFrame:
        """Parse with pandas, or raise TableError for a long row or an unclosed quote."""
        stream, width = io.BytesIO(self.data), len(self.settings.missing_marks)
        stream.seek(self.start)
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                warnings.simplefilter("error", pd.errors.ParserWarning)
                return pd.read_csv(
                    stream,
                    sep=self.separator,
                    names=range(width),
                    index_col=False,
                    decimal=self.settings.decimal_mark or ".",
                    dtype=dict.fromkeys(text_indices, str),
                    na_values=self.settings.missing_marks,  # type: ignore[arg-type]
                    keep_default_na=False,
                    skipinitialspace=True,
                )
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            if lines := self.find_lines(lambda row: len(row.cells) > width):
                finding = Finding("long_row", details={"line": lines[0], "width": width})
                raise TableError(finding) from None
            raise TableError(Finding("unclosed_quote")) from None

    def validate_structure(self, frame: pd.DataFrame) -> list[Finding]:
        """Report short rows, which pandas pads silently, and quotes that swallow rows."""
        width, findings = self.settings.layout.width, []
        may_be_padded = frame[width - 1].isna().any()
        may_span_lines = b'"' in self.data and self.data.count(b"\n", self.start) > len(frame)
        if not (may_be_padded or may_span_lines):
            return []
        separator_count, quoted_line_count = self._count_delimiters()

        has_all_separators = separator_count == len(frame) * (width - 1)
        is_padded = may_be_padded and (self.separator == WHITESPACE or not has_all_separators)
        if is_padded and (lines := self.find_lines(lambda row: len(row.cells) < width)):
            details = {"line": lines[0], "lines": len(lines), "width": width}
            if self.is_aligned:
                raise TableError(Finding("short_aligned_row", details=details))
            findings.append(Finding("short_rows", details=details))

        def contains_other_rows(row: Row) -> bool:
            has_full_row = any(cell.count(self.separator) >= width - 1 for cell in row.cells)
            return has_full_row and row.stop > row.start + 1

        is_often_quoted = quoted_line_count > len(frame)
        if is_often_quoted or (quoted_line_count and self.find_lines(contains_other_rows)):
            findings.append(Finding("multiline_cells", details={"lines": quoted_line_count}))
        return findings

    def _count_delimiters(self) -> tuple[int, int]:
        """Count the separators outside quotes, and the line endings inside them."""
        other_bytes = bytes(set(range(256)) - set(b'"\n' + self.separator.encode()))
        delimiters = np.frombuffer(self.data.translate(None, other_bytes), dtype=np.uint8)
        delimiters = delimiters[len(self.data[: self.start].translate(None, other_bytes)) :]
        is_quoted = np.logical_xor.accumulate(delimiters == ord('"'))
        separator_count = np.count_nonzero((delimiters == ord(self.separator[0])) & ~is_quoted)
        return int(separator_count), int(np.count_nonzero((delimiters == ord("\n")) & is_quoted))


class SheetParser:
    """A workbook's sheet, whose numbers are floats already."""

    def __init__(self, cells: list[list[Any]], decimal_mark: str) -> None:
        self._cells, self._decimal_mark = cells, decimal_mark

    def _format_cell(self, cell: object) -> str:
        if isinstance(cell, float):
            return repr(cell).removesuffix(".0").replace(".", self._decimal_mark)
        return str(cell).removesuffix(" 00:00:00")

    def _iter_rows(self, numbered_rows: Iterable[tuple[int, list[Any]]]) -> Iterator[Row]:
        """Yield the rows that are not blank, as text."""
        for index, row in numbered_rows:
            if row.count("") < len(row):
                cells = [" ".join(self._format_cell(cell).split()) for cell in row]
                if any(cells):
                    yield Row(cells, index, index + 1)

    def read_head(self) -> list[Row]:
        return list(itertools.islice(self._iter_rows(enumerate(self._cells)), HEAD_ROW_COUNT))

    def read_tail(self) -> list[Row]:
        """Return the last rows, with their lines counted back from the end: the last is −1."""
        rows = self._cells[-TAIL_ROW_COUNT:]
        return list(self._iter_rows(enumerate(rows, start=-len(rows))))

    def parse_rows(self, settings: ParseSettings) -> tuple[pd.DataFrame, list[Finding]]:
        """Return the rows of data. A sheet has no structure to warn about."""
        rows = self._cells[settings.layout.rows[0].start : -settings.footer_line_count or None]
        columns = {}
        for index, cells in enumerate(zip(*rows, strict=True)):
            values = [np.nan if cell == "" else cell for cell in cells]
            column = pd.Series(values, dtype=object).infer_objects()
            if column.dtype.kind not in "bif" or index in settings.text_indices:
                column = as_strings(column.map(self._format_cell, "ignore"))
            elif column.dtype.kind == "f":
                markers = pd.to_numeric(pd.Series(settings.missing_marks[index]), errors="coerce")
                column = column.mask(column.isin(markers))
            columns[index] = column
        return pd.DataFrame(columns), []
