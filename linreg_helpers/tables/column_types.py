"""Choose each column's parser: numbers, dates or a category."""

from dataclasses import dataclass, field

import pandas as pd

from .categories import CategoryParser
from .cells import Column, as_text, sample_cells
from .date_parsing import (
    PACKED_DATE,
    DateOrder,
    DateParser,
    infer_date_order,
    infer_first_year,
    split_date,
)
from .findings import Finding, Setting, TableError, suggest_kind
from .number_parsing import NumberParser, ParsedNumbers, parse_numbers
from .numerals import MISSING_MARKS, has_digit
from .source_format import SourceFormat

type Parser = NumberParser | DateParser | CategoryParser

DATE_ORDERS: tuple[DateOrder, ...] = ("day first", "month first")
KINDS = ("number", "category", *DATE_ORDERS)
# A cell such as "<0.5" or "4 berths" is data, and is seldom missing at random.
MAX_UNPARSED_SHARE = 0.02
MAX_CODE_LEVELS = 12
MIN_ROW_COUNT = 3  # for any fit


@dataclass(frozen=True)
class ParsedColumn:
    """A column's parser, and its values, with NaN where they are missing."""

    parser: Parser
    values: Column
    findings: list[Finding] = field(default_factory=list)


def parse_column(
    column: Column, kind: str | None, is_selected: bool, source: SourceFormat
) -> ParsedColumn:
    """Infer the parser of `column` and apply it, or raise TableError with the reason.

    `kind` is one of KINDS, if the user gave one. `is_selected` means that the user named the
    column, so that it is not left out for being sparse or for resembling a label.
    """
    if column.isna().all():
        raise TableError(Finding("empty_column", column.name))
    if kind == "category" or (not kind and isinstance(column.dtype, pd.CategoricalDtype)):
        return _parse_category(column, source, is_selected=True, is_case_sensitive=True)
    if column.dtype.kind == "m":
        raise TableError(Finding("durations", column.name))

    parsed: ParsedColumn | None
    if column.dtype.kind in "biuf" and (kind == "number" or not (kind or _is_packed(column))):
        default_format = [source.decimal_mark or source.default_decimal_mark, ""]
        decimal_mark, unit = source.number_formats.get(str(column.name), default_format)
        parser = NumberParser(decimal_mark, unit, is_boolean=column.dtype.kind == "b")
        parsed = ParsedColumn(parser, parser.parse_column(column))
    else:
        text = as_text(column)
        parsed = _parse_text(text.mask(text.isin(MISSING_MARKS)), kind, source)
    if parsed is None:
        return _parse_category(column, source, is_selected, is_case_sensitive=False)

    if not (kind or is_selected) and 2 * parsed.values.isna().sum() > len(column):
        order = parsed.parser.order if isinstance(parsed.parser, DateParser) else "number"
        raise _build_sparse_error(pd.Series(parsed.values, name=column.name), order or "day first")
    return parsed


def _is_packed(column: Column) -> bool:
    """Return whether every number is a date such as 20210314."""
    return all(PACKED_DATE.fullmatch(f"{value:.10g}") for value in column.dropna())


def _build_sparse_error(column: Column, kind: str) -> TableError:
    details = {"count": int(column.isna().sum()), "rows": len(column)}
    is_usable = column.count() >= MIN_ROW_COUNT
    settings = [suggest_kind([column.name], kind, "uses it anyway")] if is_usable else []
    return TableError(Finding("mostly_empty", column.name, [], settings, details))


def _parse_text(text: Column, kind: str | None, source: SourceFormat) -> ParsedColumn | None:
    """Parse a text column as dates or numbers. Return None if it is a category."""
    sample = sample_cells(text)
    if kind != "number" and 2 * sum(split_date(cell) is not None for cell in sample) > len(sample):
        return _parse_dates(text, kind)
    numbers = parse_numbers(
        text,
        source.decimal_mark,
        mark_beside_units=source.default_decimal_mark,
        is_mark_required="decimal" in source.options,
    )
    if kind and not (numbers and kind == "number"):
        raise TableError(Finding("wrong_kind", text.name, sample[:3], details={"requested": kind}))
    if numbers is None or (not kind and _is_code(text, numbers)):
        return None
    if numbers.ambiguity:
        raise TableError(numbers.ambiguity)
    if not kind:
        _validate_unparsed_share(text, numbers.unparsed + numbers.unitless, "number")
    values = pd.Series(numbers.values, text.index)
    return ParsedColumn(numbers.parser, values, _describe_numbers(text, numbers))


def _is_code(text: Column, numbers: ParsedNumbers) -> bool:
    """Return whether numbers were kept as text on purpose, or are a few levels like 1, 2 and 3+."""
    level_count, cell_count = text.nunique(), text.count()
    if numbers.ambiguity and numbers.ambiguity.kind == "ambiguous_decimal":
        return False
    irregular = numbers.unparsed + numbers.unitless
    if numbers.ambiguity or irregular:
        has_few_levels = level_count <= min(MAX_CODE_LEVELS, cell_count / 4)
        is_often_irregular = text.isin(irregular).sum() > 0.1 * cell_count
        is_unparsable = _count_digit_cells(text, irregular) >= MAX_UNPARSED_SHARE * cell_count
        return has_few_levels and bool(numbers.ambiguity or is_often_irregular or is_unparsable)
    if numbers.parser.unit or numbers.flagged or numbers.multiplied:
        return False
    return bool(level_count <= cell_count / 2 or text.str.fullmatch(r"0\d+").any())


def _count_digit_cells(text: Column, cells: list[str]) -> int:
    """Count the rows that hold one of `cells` with a digit in it."""
    return int(text.isin([cell for cell in cells if has_digit(cell)]).sum())


def _suggest_category(text: Column) -> list[Setting]:
    """Return the setting that makes `text` a category, if its values repeat enough for one."""
    if text.nunique() > text.count() / 2:
        return []
    return [suggest_kind([text.name], "category", "makes it a category")]


def _validate_unparsed_share(text: Column, unparsed: list[str], forcing_kind: str) -> None:
    """Raise TableError if too many cells hold digits but do not parse."""
    count = _count_digit_cells(text, unparsed)
    if count >= MAX_UNPARSED_SHARE * text.count():
        examples = [cell for cell in unparsed if has_digit(cell)][:3]
        settings = _suggest_category(text)
        if text.count() - text.isin(unparsed).sum() >= MIN_ROW_COUNT:
            effect = "drops the rows that cannot be read"
            settings.append(suggest_kind([text.name], forcing_kind, effect))
        details = {"count": count, "rows": int(text.count())}
        raise TableError(Finding("unparsed", text.name, examples, settings, details))


def _describe_numbers(text: Column, numbers: ParsedNumbers) -> list[Finding]:
    """Report what parsing removed from the cells."""
    name, findings = text.name, []
    if unit := numbers.parser.unit:
        findings.append(Finding("unit", name, details={"unit": unit}))
    if examples := numbers.multiplied[:1]:
        value = numbers.parser.parse_column(pd.Series(examples)).iloc[0]
        findings.append(Finding("magnitudes", name, examples, details={"value": value}))
    if numbers.flagged:
        findings.append(Finding("flags", name, numbers.flagged))
    if numbers.unparsed:
        settings = _suggest_category(text)
        findings.append(Finding("unparsed_as_missing", name, numbers.unparsed, settings))
    return findings or [Finding("text_numbers", name)]


def _parse_dates(text: Column, kind: str | None) -> ParsedColumn:
    """Parse a column that mostly looks like dates, in the order `kind` if it is given."""
    name = text.name
    dates = {cell: date for cell in text.dropna().unique() if (date := split_date(cell))}
    order = next((each for each in DATE_ORDERS if each == kind), None)
    order = order or infer_date_order(list(dates.values()))
    unclear = [cell for cell, date in dates.items() if date.separator and date.day != date.month]
    if unclear and not order:
        settings = [suggest_kind([name], each) for each in DATE_ORDERS]
        raise TableError(Finding("unclear_date_order", name, unclear[:1], settings))

    first_year = infer_first_year({date.year for date in dates.values()})
    parser, values = DateParser(order, first_year).fit_origin(text)
    unparsed = text[values.isna()].dropna().unique().tolist()
    if values.isna().all():
        raise TableError(Finding("wrong_kind", name, unparsed[:3], details={"requested": "dates"}))
    if not kind:
        _validate_unparsed_share(text, unparsed, order or "day first")

    details = {"first": parser.format_value(0), "last": parser.format_value(values.max())}
    is_packed = all(map(PACKED_DATE.fullmatch, dates))
    settings = [suggest_kind([name], "number", "if they are not dates")] if is_packed else []
    findings = [Finding("dates", name, [], settings, details)]
    if unparsed:
        findings.append(Finding("unparsed_as_missing", name, unparsed))
    return ParsedColumn(parser, values, findings)


def _parse_category(
    column: Column, source: SourceFormat, is_selected: bool, is_case_sensitive: bool
) -> ParsedColumn:
    """Parse a column as a category, unless it is a label or a few notes beside the table."""
    missing_marks = frozenset(MISSING_MARKS | set(source.options.get("na_values", [])))
    parser = CategoryParser(column.name, is_case_sensitive, missing_marks)
    levels = parser.parse_column(column)
    level_count, filled = levels.nunique(), column.dropna()
    is_unique = level_count == len(levels) > 2
    if is_unique or (not is_selected and level_count > max(2, len(levels) / 2)):
        settings = [] if is_unique else [suggest_kind([column.name], "category", "uses it anyway")]
        examples = [str(cell) for cell in filled.unique()[:2]]
        raise TableError(
            Finding("label", column.name, examples, settings, {"count": filled.nunique()})
        )
    is_unnamed = not isinstance(column.name, str)
    has_only_notes = filled.is_unique and len(filled) <= max(1, len(levels) / 10)
    if not is_selected and 2 * len(filled) < len(levels) and (is_unnamed or has_only_notes):
        raise _build_sparse_error(column, "category")
    return ParsedColumn(parser, levels)
