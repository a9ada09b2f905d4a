"""Find the lines that are not data: titles, footnotes, blank rows and headings in the table."""

import itertools
import textwrap

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .findings import Finding
from .header_detection import Layout
from .numerals import is_word
from .tokenizer import Row


def count_footer_lines(tail: list[Row], layout: Layout) -> int:
    """Return the number of lines of footnotes. The lines of `tail` count back from the end."""
    starts_after_gap = [b.start for a, b in itertools.pairwise(tail) if b.start > a.stop]
    last_gap = max(starts_after_gap, default=0)
    line_count = 0
    for row in reversed(tail[1:]):
        if not layout.is_footnote(row, follows_blank_line=last_gap <= row.start):
            break
        line_count = -row.start
    return line_count


def describe_skipped_lines(
    head: list[Row], footer: list[Row], layout: Layout, skiprows: int
) -> list[Finding]:
    """Report the header's line, and what is left out above and below the data."""

    def describe_rows(kind: str, rows: list[Row]) -> list[Finding]:
        if not rows:
            return []
        excerpt = textwrap.shorten(" ".join(rows[0].filled_cells), 40, placeholder="…")
        return [Finding(kind, cells=[excerpt], details={"lines": len(rows)})]

    data_index = head.index(layout.rows[0])
    header_index = head.index(layout.header) if layout.header else data_index
    if layout.header:
        header = Finding("header", details={"line": skiprows + layout.header.start + 1})
    else:
        header = Finding("no_header")
    return [
        *describe_rows("lines_above", head[:header_index]),
        *describe_rows("lines_under_header", head[header_index + 1 : data_index]),
        header,
        *describe_rows("lines_below", footer),
    ]


def drop_blank_rows_and_headings(
    frame: pd.DataFrame, layout: Layout
) -> tuple[pd.DataFrame, list[Finding]]:
    """Drop the rows that are empty, repeat the header, or hold only a section's title."""
    candidates = frame[frame.iloc[:, -1].isna()]
    blank_rows = candidates.index[candidates.isna().all(axis=1)]
    heading_rows = np.flatnonzero(_mark_headings(frame, layout))
    findings = []
    if len(blank_rows):
        findings.append(Finding("blank_rows", details={"rows": len(blank_rows)}))
    if len(heading_rows):
        titles = frame.iloc[heading_rows, 0].unique().tolist()[:5]
        findings.append(Finding("headings", cells=titles, details={"rows": len(heading_rows)}))
    if findings:
        frame = frame.drop(index=blank_rows.union(pd.Index(heading_rows))).reset_index(drop=True)
    return frame, findings


def _mark_headings(frame: pd.DataFrame, layout: Layout) -> NDArray[np.bool_]:
    """Return a mask of the rows that repeat the header or hold only a section's title."""
    is_heading = np.zeros(len(frame), dtype=bool)
    # A heading puts a word in a numeric column, which makes that column text.
    text_indices = [j for j in layout.numeric_indices if frame[j].dtype.kind == "O"]
    if layout.header and text_indices:
        names = set(layout.header.cells)
        candidates = frame[frame[text_indices[-1]].isin(names)]
        is_heading[candidates.index] = [
            {cell for cell in row if isinstance(cell, str)} <= names
            for row in candidates.to_numpy().tolist()
        ]
    if text_indices[:1] == [0] and frame.shape[1] > 1:
        only_cells = frame[0][frame[0].notna() & frame.iloc[:, 1:].isna().all(axis=1)]
        is_heading[only_cells.index] |= only_cells.map(is_word).to_numpy(dtype=bool)
    return is_heading
