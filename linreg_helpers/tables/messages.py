"""The wording of every finding."""

from collections.abc import Iterable
from string import Formatter
from typing import Any

from .._internal.formatting import format_count, format_list, format_names

MAX_LISTED_ITEMS = 50
MAX_CELL_LENGTH = 40

# Beside Python's format specifications, a field may have:
#   :names      a list of column names, each in backticks
#   :values     a list of cells, each in quotes
#   :counts     a dict from column names to counts
#   :count row  a number with its noun, in the singular or the plural
TEMPLATES = {
    # What `read_table` decided.
    "table_size": "{file}: {rows:count row} and {columns:count column}.",
    "sheet": "This is sheet `{sheet}`. (option: sheet_name)",
    "sheet_of_several": "This is sheet `{sheet}`, not {others:names}. (option: sheet_name)",
    "encoding": "The text is encoded as {encoding}. (option: encoding)",
    "separator": "Columns are separated by {separator}. (option: sep)",
    "header": "The names are on line {line}. (option: header)",
    "no_header": "There is no header, so the columns are numbered from 0. (option: header)",
    "lines_above": "Left out {lines:count line} above the table, from {cells:values}. "
    "(options: header, skiprows)",
    "lines_under_header": "Left out {lines:count line} under the header, from {cells:values}. "
    "(option: header)",
    "lines_below": "Left out {lines:count line} below the table, from {cells:values}. "
    "(option: skipfooter)",
    "trailing_words": "Left out words after the last column on {lines:count line}, such as "
    "{cells:values}.",
    "blank_rows": "Left out {rows:count row} with no values.",
    "headings": "Left out {rows:count heading} inside the table: {cells:values}.",
    "summary_rows": "Left out {rows:count summary row}, computed from the others: {cells:values}.",
    "decimal_comma": "Decimals are written with a comma. (option: decimal)",
    "code": "`{column}` stays text, since {cells:values} looks like a code.",
    "converted": "In `{column}`, values like {cells:values} are read as {value:.10g}. "
    "(options: decimal, text)",
    "row_numbers": "Left out the first column, which numbers the rows. (option: row_numbers)",
    "missing_cells": "Missing values: {counts:counts}. (options: na_values, text)",
    # What `read_table` warns of.
    "short_rows": "Line {line} has fewer than {width} cells ({lines:count such line}). The cells "
    "at the end were taken as missing: check that no value is in the wrong column.",
    "multiline_cells": "Quoted cells continue over {lines:count more line}. Is a quote unclosed?",
    "unsupported_summary": "Kept as data, because the numbers do not follow from the other rows: "
    "{cells:values}. If that is part of a summary, leave it out.",
    "stays_text": "`{column}` stays text, since it holds {cells:values} (first in row {row}).",
    "wrong_decimal": "`{column}` stays text, since {cells:values} cannot be read with the decimal "
    "mark '{mark}'.",
    "ambiguous_decimal": "`{column}` has {cells:values}, which could be decimals or thousands.",
    "mixed_decimal": "`{column}` mixes {cells:values}, so its decimal mark is unclear. Correct the "
    "file.",
    # Why `read_table` failed.
    "unreadable": "Cannot read `{file}`.",
    "too_large": "It is past the limit of {megabytes:g} MB that keeps Binder from running out of "
    "memory. Use fewer rows, or raise the option max_megabytes.",
    "damaged_archive": "It cannot be unpacked ({reason}).",
    "empty_archive": "The archive holds no file.",
    "archive_member": "The archive holds {members:names}. Name one in the path.",
    "not_text": "It is not text. Is it a picture, or a workbook with the wrong extension?",
    "wrong_encoding": "It is not {encoding} text. Save it as UTF-8, or set the option encoding.",
    "markup": "It is JSON, rich text or a web page, not a table. Save it as CSV.",
    "not_workbook": "It is not a workbook, whatever its extension says.",
    "unknown_sheet": "It has no sheet {sheet!r}, only {sheets:names}.",
    "workbook_memory": "Opening it takes over {megabytes:.0f} MB of memory. The usual cause is a "
    "value in a cell far from the table, which Ctrl+End finds. Delete it, or save the table as "
    "CSV.",
    "empty_file": "It is empty.",
    "no_rows": "It has no rows of data.",
    "one_line": "It is one line of {width:,} cells. Save it with a line for each row.",
    "one_column": "It seems to have a single column. If it has more, set the option sep.",
    "header_not_found": "Line {header}, counting from 0, is blank or too far down for a header. "
    "Change the option header, or use skiprows.",
    "header_width": "Line {line} has {names:count name} but the rows have {width:count cell}. "
    "Quote any name or number that holds the separator. (options: sep, header, skiprows)",
    "long_row": "Line {line} has more than the table's {width} cells. In the file, delete the "
    "extra cells, or quote any value that holds the separator.",
    "short_aligned_row": "Line {line} has fewer than {width} cells, and spaces cannot show which "
    "is missing. In the file, write ? there.",
    "unclosed_quote": "A quotation mark is never closed.",
    "unknown_text_column": "The option text names {unknown:names}, but there are {names:names}.",
    "parser_error": "The parser reports: {reason}.",
    # What `look_over` made of a column.
    "unit": "`{column}` is read as numbers in the unit '{unit}'.",
    "magnitudes": "In `{column}`, k, M and B are multiplied out: {cells:values} is {value:,.10g}.",
    "flags": "In `{column}`, the flags in {cells:values} are ignored.",
    "text_numbers": "`{column}` is read as numbers.",
    "unparsed_as_missing": "In `{column}`, these count as missing: {cells:values}.",
    "dates": "`{column}` holds dates from {first} to {last}. It is used as days since the first.",
    "marker": "{value:.10g} lies far from the other values of {columns:names}, so it is taken as "
    "missing.",
    "possible_marker": "{value:.10g} is the extreme value of {columns:names}, and is kept as a "
    "real value.",
    "category": "`{column}` is a category. It becomes {columns:count column} of zeros and ones, "
    "each compared with {cells:values}.",
    "blank_level": "In `{column}`, a blank, or a mark such as NA, counts as a value of its own.",
    "pooled_levels": "In `{column}`, these are too rare for a column each, and are pooled: "
    "{cells:values}.",
    "merged_spellings": "In `{column}`, {cells:values} and {usual:values} count as one value.",
    "row_counter": "`{column}` counts up by one. If it only numbers the rows, leave it out.",
    # Why `look_over` cannot use a column.
    "empty_column": "`{column}` is empty.",
    "durations": "`{column}` holds durations. To use them, turn them into numbers, such as days.",
    "mostly_empty": "`{column}` lacks {count:,} of its {rows:,} values.",
    "label": "`{column}` is text with {count:,} different values, such as {cells:values}, so it is "
    "taken for a label.",
    "unparsed": "`{column}` has {count:count cell} of {rows:,} that cannot be read like the rest, "
    "such as {cells:values}. Dropping that many rows could bias the fit.",
    "unclear_date_order": "`{column}` holds dates like {cells:values}, in an unclear order.",
    "wrong_kind": "`{column}` cannot be read as '{requested}': it holds {cells:values}.",
    "single_level": "`{column}` hardly varies.",
    "constant": "`{column}` is constant, so it tells nothing.",
    # What `look_over` found in the table.
    "incomplete_rows": "Missing values: {counts:counts}. Dropping those rows leaves {kept:,} of "
    "{rows:,}. To keep more, leave a column out of features.",
    "too_many_features": "Too few rows: {rows} cannot determine {parameters} parameters and test "
    "them. Left out: {columns:names}. Add rows, or choose features.",
    "few_rows": "Few rows: {rows} for {parameters} parameters, so expect overfitting. Add rows, or "
    "choose fewer features.",
    "dependent": "{columns:names} are dependent: any one can be made from the rest. `{column}` is "
    "left out, which loses nothing.",
    "nearly_dependent": "Nearly dependent: {columns:names}. The other features explain over "
    "{share:.0%} of each. Predictions are fine, but do not trust these slopes, and expect slow "
    "descent.",
    "leakage": "Possible leakage: `{column}` is {share:.1%} explained by {columns:names}. Remove "
    "any feature that was computed from the target, or that you would not know in time to predict "
    "it.",
    "ready": "Ready: {rows:count row} and {features:count feature}. Standardized, their condition "
    "number is {condition_number:,.1f}. Descent diverges past α = {limit:.3g}, and α = {alpha:g} "
    "is safe.",
    # Why `look_over` failed.
    "duplicate_names": "Rename {columns:names}: it names two columns.",
    "unknown_column": "There is no column `{column}`, which {parameter} names. There are "
    "{columns:names}.",
    "column_on_other_sheet": "There is no column `{column}` on this sheet, but `{sheet}` has one.",
    "similar_column": "Did you mean `{column}`?",
    "target_in_features": "`{column}` is the target, so it cannot be a feature too. Take it out.",
    "invalid_kinds": "kinds must be a dict from columns to one of {cells:values}; got {kinds!r}.",
    "target_in_kinds": "The target `{column}` must be numbers. Take it out of kinds.",
    "text_target": "The target must be numbers, but `{column}` holds {cells:values}.",
    "numeric_columns": "These columns hold numbers: {columns:names}.",
    "constant_target": "`{column}` never varies, so there is nothing to predict. Change target.",
    "too_few_rows": "A fit needs at least 3 complete rows, and there are {rows}.",
    "no_features": "No feature is left to fit. Check features, and what was read.",
    # What `prepare` found in new rows.
    "invalid_rows": "Write each row as a dict, such as {example}.",
    "missing_columns": "The rows lack {columns:names}. Each needs {required:names}.",
    "unseen_category": "`{column}` has no category {cells:values}, only {levels:values}.",
    "invalid_number": "`{column}` cannot take {cells:values}. Write a number without quotes, on "
    "the table's scale, such as {example}.",
    "invalid_date": "`{column}` cannot take {cells:values}. Write the date as year-month-day, such "
    'as "{example}".',
    "extrapolation": "`{column}` is {cells:values}, outside the data's {low} to {high}. The "
    "prediction is an extrapolation, and may miss by far more.",
}


def format_values(cells: Iterable[object]) -> str:
    """Join cells as a list in a sentence, each in quotes and truncated."""
    return format_list([str(cell)[:MAX_CELL_LENGTH] for cell in cells], MAX_LISTED_ITEMS, "'{}'")


class _MessageFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "names":
            return format_names(value, MAX_LISTED_ITEMS)
        if format_spec == "values":
            return format_values(value)
        if format_spec == "counts":
            entries = [f"{count:,} in `{name}`" for name, count in value.items()]
            return format_list(entries, MAX_LISTED_ITEMS)
        if format_spec.startswith("count "):
            return format_count(value, format_spec.removeprefix("count "))
        return format(value, format_spec)


def format_message(kind: str, /, **fields: object) -> str:
    """Fill the template of the finding `kind` with `fields`."""
    return _MessageFormatter().format(TEMPLATES[kind], **fields)
