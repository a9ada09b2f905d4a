"""Read a learner's own file: load it, find the table in it, parse the rows, convert the columns."""

import csv
import warnings
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from .._internal.output import make_printable, suppress_traceback
from .cells import Column
from .column_conversion import (
    describe_conversion,
    drop_unused_columns,
    explain_text_column,
    find_code_columns,
    infer_file_decimal_mark,
    needs_preprocessing,
    normalize_text,
)
from .file_loading import decode_text, load_bytes, resolve_path
from .findings import Finding, TableError, TableWarning, suggest_option
from .header_detection import Layout, detect_layout
from .non_data_rows import count_footer_lines, describe_skipped_lines, drop_blank_rows_and_headings
from .number_parsing import ParsedNumbers, parse_numbers
from .numerals import MISSING_MARKS
from .options import DEFAULT_MAX_MEGABYTES, ReadOptions, as_list
from .parsers import ParseSettings, SheetParser, TextParser
from .source_format import SourceFormat
from .summary_rows import MAX_BOTTOM_ROWS, find_summary_rows, get_named_statistics
from .tokenizer import WHITESPACE, WIDE_WHITESPACE, Row, detect_separator
from .workbooks import load_sheet

SEPARATOR_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs"}
SEPARATOR_NAMES |= {WHITESPACE: "spaces", WIDE_WHITESPACE: "spaces"}
MAX_SINGLE_LINE_CELLS = 1000


@suppress_traceback
def read_table(
    path: str | Path,
    *,
    sep: str | None = None,
    header: int | str | None = "auto",
    skiprows: int = 0,
    skipfooter: int | None = None,
    decimal: str | None = None,
    na_values: str | float | Sequence[str | float] = (),
    text: Hashable | Sequence[Hashable] = (),
    row_numbers: bool | None = None,
    encoding: str | None = None,
    sheet_name: str | int | None = None,
    max_megabytes: float = DEFAULT_MAX_MEGABYTES,
) -> pd.DataFrame:
    """Read a table from delimited text, aligned text or a workbook. It prints what it decided.

    A column of numbers that is ambiguous or holds other words stays text, with a warning.

    Parameters
    ----------
    sep : one character; " " means any run of spaces
    header : the line that holds the names, counting from 0, or None if there is none
    skiprows, skipfooter : lines to leave out at the top and at the bottom
    decimal : "." or ","; the other one then groups thousands
    na_values : more marks for a missing value, beside "?", "N/A" and the like
    text : columns to keep exactly as they are written
    row_numbers : whether the first column only numbers the rows, and should be dropped
    encoding : such as "cp1252"
    sheet_name : a workbook's sheet, by name or position; by default the one with the most rows
    max_megabytes : the largest file to accept, unpacked; a workbook counts ten times its size

    Examples
    --------
    >>> from linreg_helpers import data_path
    >>> table = read_table(data_path("auto-mpg.data"))
    auto-mpg.data: 398 rows and 9 columns.
    - Columns are separated by spaces. (option: sep)
    - There is no header, so the columns are numbered from 0. (option: header)
    - Missing values: 6 in `3`. (options: na_values, text)
    """
    if isinstance(na_values, dict):
        raise ValueError(
            f'`na_values` applies to every column, so it must be a list such as ["-999"], got '
            f"{na_values!r}."
        )
    options = ReadOptions(
        sep=sep,
        header=header,
        skiprows=skiprows,
        skipfooter=skipfooter,
        decimal=decimal,
        na_values=[str(mark) for mark in as_list(na_values)],
        text=as_list(text),
        row_numbers=row_numbers,
        encoding=encoding,
        sheet_name=sheet_name,
        max_megabytes=max_megabytes,
    )
    table, log = parse_file(resolve_path(path), options)
    print(make_printable("\n- ".join(map(str, log.notes))))
    for finding in log.warnings:
        warnings.warn(TableWarning(finding), stacklevel=3)
    return table


@dataclass
class ReadLog:
    """The findings of one read: `notes` are printed, and `warnings` are issued."""

    notes: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)


def parse_file(path: Path, options: ReadOptions) -> tuple[pd.DataFrame, ReadLog]:
    """Return the table in the file `path` with its findings, or raise TableError."""

    def merge_settings(findings: Sequence[Finding]) -> list[Finding]:
        return [finding.merge_settings(options=options.get_given()) for finding in findings]

    log = ReadLog()
    failure = Finding("unreadable", details={"file": path.name})
    try:
        table = _parse_table(path, options, log)
    except TableError as error:
        raise TableError(failure, *merge_settings(error.findings)) from None
    except (ValueError, LookupError, csv.Error) as error:
        raise TableError(failure, Finding("parser_error", details={"reason": error})) from None
    size = {"file": path.name, "rows": len(table), "columns": table.shape[1]}
    notes = [Finding("table_size", details=size), *merge_settings(log.notes)]
    return table, ReadLog(notes, merge_settings(log.warnings))


def _parse_table(path: Path, options: ReadOptions, log: ReadLog) -> pd.DataFrame:
    """Run each step of reading, and add its findings to `log`."""
    parser, other_sheets = _open_parser(path, options, log)
    head, tail = parser.read_head(), parser.read_tail()
    is_text = isinstance(parser, TextParser)
    layout = _detect_valid_layout(head, options, is_text)
    names = layout.build_names()
    text_indices = _select_text_columns(layout, names, options, log)

    footer_line_count = options.skipfooter
    if footer_line_count is None:
        footer_line_count = count_footer_lines(tail, layout)
    footer = [row for row in tail if -row.start <= footer_line_count]
    log.notes += describe_skipped_lines(head, footer, layout, options.skiprows)

    # Between commas and in a workbook, 1.234 is a decimal. Elsewhere it may be a thousand.
    default_mark = "" if isinstance(parser, TextParser) and parser.separator != "," else "."
    file_mark = options.decimal or infer_file_decimal_mark(layout, default_mark)
    if file_mark == ",":
        log.notes.append(Finding("decimal_comma"))

    missing_marks = MISSING_MARKS | set(options.na_values)
    marks = {j: [""] if j in text_indices else list(missing_marks) for j in range(len(names))}
    settings = ParseSettings(
        layout, footer_line_count, text_indices, file_mark or default_mark, marks
    )
    frame, structure_warnings = parser.parse_rows(settings)
    log.warnings += structure_warnings
    del parser  # it holds the whole file

    indices = [j for j in range(len(names)) if frame[j].dtype.kind == "O" and j not in text_indices]
    for index in indices:
        frame[index] = normalize_text(frame[index], missing_marks)
    frame, row_notes = drop_blank_rows_and_headings(frame, layout)
    log.notes += row_notes
    if frame.empty:
        raise TableError(Finding("no_rows"))

    numbers = _parse_text_columns(frame, indices, file_mark, options)
    if options.skipfooter is None and (rows := _find_summaries(frame, numbers, tail, log)):
        frame = frame.drop(index=rows).reset_index(drop=True)
        numbers = _parse_text_columns(frame, indices, file_mark, options)
    number_formats = _convert_columns(frame, names, numbers, options, log)

    table, column_notes = drop_unused_columns(
        frame.set_axis(names, axis=1), layout.header is not None, options.row_numbers
    )
    log.notes += column_notes
    source = SourceFormat(
        options.get_given(), file_mark, default_mark, number_formats, other_sheets
    )
    source.attach_to(table)
    return table


def _open_parser(
    path: Path, options: ReadOptions, log: ReadLog
) -> tuple[TextParser | SheetParser, dict[str, list[str]]]:
    """Return the parser for the file's format, and the text at the top of any other sheets."""
    data, is_workbook = load_bytes(path, options.max_megabytes)
    if is_workbook:
        sheet = load_sheet(data, options.sheet_name)
        log.notes.append(sheet.finding)
        parser = SheetParser(sheet.cells[options.skiprows :], options.decimal or ".")
        return parser, sheet.other_sheets
    data, encoding_notes = decode_text(data, options.encoding)
    data = data.split(b"\n", options.skiprows)[-1]
    separator = WHITESPACE if options.sep == " " else options.sep or detect_separator(data)
    details = {"separator": SEPARATOR_NAMES.get(separator, repr(separator))}
    text_parser = TextParser(data, separator)
    log.notes += [*encoding_notes, Finding("separator", details=details)]
    log.notes += text_parser.drop_trailing_words()
    return text_parser, {}


def _detect_valid_layout(head: list[Row], options: ReadOptions, is_text: bool) -> Layout:
    """Return the layout, or raise TableError if the lines were evidently split wrongly."""
    if len(head) == 1 and len(head[0].cells) > MAX_SINGLE_LINE_CELLS:
        raise TableError(Finding("one_line", details={"width": len(head[0].cells)}))
    layout = detect_layout(head, options.header)
    if layout.width == 1 and is_text and not options.sep:
        raise TableError(Finding("one_column"))
    return layout


def _select_text_columns(
    layout: Layout, names: list[Hashable], options: ReadOptions, log: ReadLog
) -> set[int]:
    """Return the indices of the columns to keep as written: the user's, and any codes."""
    if unknown := [name for name in options.text if name not in names]:
        details = {"unknown": unknown, "names": names}
        raise TableError(Finding("unknown_text_column", details=details))
    codes = find_code_columns(layout)
    log.notes += [Finding("code", names[index], [example]) for index, example in codes.items()]
    return {*map(names.index, options.text), *codes}


def _parse_text_columns(
    frame: pd.DataFrame, indices: list[int], file_mark: str, options: ReadOptions
) -> dict[int, ParsedNumbers]:
    """Parse those of the text columns `indices` that mostly hold numbers."""
    is_required = options.decimal is not None
    parsed = {j: parse_numbers(frame[j], file_mark, is_mark_required=is_required) for j in indices}
    return {index: numbers for index, numbers in parsed.items() if numbers}


def _find_summaries(
    frame: pd.DataFrame, numbers: dict[int, ParsedNumbers], tail: list[Row], log: ReadLog
) -> list[int]:
    """Return the summary rows. Warn of rows that resemble one but are kept."""
    indices = range(frame.shape[1])
    arrays = [numbers[j].values if j in numbers else frame[j].to_numpy() for j in indices]
    numeric_arrays = [array for array in arrays if array.dtype.kind in "iuf"]
    worded_indices = [j for j in indices if j not in numbers or numbers[j].unparsed]
    labels = next((frame[j] for j in worded_indices if frame[j].dtype.kind == "O"), None)
    if not numeric_arrays:
        return []
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):  # of empty columns
        rows = find_summary_rows(numeric_arrays, labels)
    row_labels = frame[0] if labels is None else labels
    if rows:
        cells = ["(no label)" if pd.isna(cell) else str(cell) for cell in row_labels.iloc[rows]]
        setting = suggest_option("skipfooter", 0, "keeps every row")
        log.notes.append(Finding("summary_rows", None, cells, [setting], {"rows": len(rows)}))
    if labels is not None:
        log.warnings += _describe_unsupported_summaries(labels, rows, tail)
    return rows


def _describe_unsupported_summaries(
    labels: Column, summary_rows: list[int], tail: list[Row]
) -> list[Finding]:
    """Report kept rows below a summary near the end, or a last row labeled as a total or mean."""
    last_rows = range(max(1, len(labels) - MAX_BOTTOM_ROWS), len(labels))
    start = next((row for row in last_rows if row in summary_rows), None)
    if start is None:
        start, label = len(labels) - 1, labels.iloc[-1]
        if get_named_statistics(label) not in (["sum"], ["mean"]) or (labels == label).sum() > 1:
            return []
    kept = [str(labels.iloc[row]) for row in range(start, len(labels)) if row not in summary_rows]
    line_counts = [-row.start for row in tail if labels.iloc[start] in row.cells][-1:]
    settings = [suggest_option("skipfooter", count) for count in line_counts]
    return [Finding("unsupported_summary", None, kept, settings)] if kept else []


def _convert_columns(
    frame: pd.DataFrame,
    names: list[Hashable],
    numbers: dict[int, ParsedNumbers],
    options: ReadOptions,
    log: ReadLog,
) -> dict[str, list[str]]:
    """Replace the columns of `frame` that read only one way, and return their formats."""
    formats = {}
    for index, parsed in numbers.items():
        if needs_preprocessing(parsed):
            continue
        if reason := explain_text_column(frame[index], names[index], parsed, options):
            log.warnings.append(reason)
            continue
        log.notes += describe_conversion(frame[index], names[index], parsed)
        frame[index] = parsed.values
        formats[str(names[index])] = [parsed.parser.decimal_mark, parsed.parser.unit]
    return formats
