"""Prepare a table for a fit: choose and parse its columns first, and drop rows last."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from .._internal.output import suppress_traceback
from .._internal.precision import (
    FILE_DEPENDENCE_TOLERANCE,
    estimate_scaled_rounding_error,
    is_constant,
)
from .._internal.quadratic_cost import QuadraticCost
from .._internal.rank import compress_rows
from ..model import design_matrix
from ..scaling import Standardizer
from .categories import CategoryParser
from .cells import Column
from .collinearity import detect_collinearity_and_leakage, select_independent_features
from .column_selection import ColumnSelection, select_columns
from .column_types import MIN_ROW_COUNT, ParsedColumn, Parser, parse_column
from .findings import Finding, TableError, suggest_kind, suggest_option
from .markers import find_marker_candidates
from .number_parsing import NumberParser
from .numerals import infer_decimal_mark
from .report import Report
from .source_format import SourceFormat


@suppress_traceback
def look_over(
    table: pd.DataFrame,
    target: Hashable,
    features: Sequence[Hashable] | None = None,
    kinds: Mapping[Hashable, str] | None = None,
) -> Report:
    """Report what would spoil a fit, and prepare the columns. The table itself is not changed.

    Each column becomes numbers, days or zeros and ones. Labels, and constant and dependent columns,
    are left out, and then incomplete rows. Suspected leaks are named but kept: only you can tell.

    Parameters
    ----------
    table : (m, any) DataFrame
    target : the column to predict, by name or position
    features : the columns to predict it from; by default all the others
    kinds : for any column that it misjudges: "number", "category", "day first" or "month first"

    Examples
    --------
    >>> from linreg_helpers import load_auto_mpg
    >>> look_over(load_auto_mpg(), "mpg", ["weight", "horsepower"]).features.shape
    (392, 2)
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            f"`table` must be a DataFrame, got {type(table).__name__}. Read a file with "
            "`read_table` first."
        )
    source = _get_source_format(table)

    def merge_settings(findings: Sequence[Finding]) -> list[Finding]:
        current_kinds = kinds if isinstance(kinds, Mapping) else {}
        return [
            each.merge_settings(options=source.options, kinds=current_kinds) for each in findings
        ]

    try:
        selection = select_columns(table, target, features, kinds)
        table = table.copy(deep=False)
        table.attrs = {}  # pandas would copy them at every operation
        columns, findings = _parse_columns(table, selection, source)
        findings += _mask_markers(columns, selection, source)
        report = _build_report(columns, selection.target, findings)
    except TableError as error:
        raise TableError(*merge_settings(error.findings)) from None
    return replace(report, records=merge_settings(report.records))


def _get_source_format(table: pd.DataFrame) -> SourceFormat:
    """Return what `read_table` recorded, with the decimal mark of the text columns as a default."""
    source = SourceFormat.from_table(table)
    if source.decimal_mark or source.default_decimal_mark:
        return source
    marks = {
        infer_decimal_mark(column.iloc[:200].dropna())
        for _, column in table.items()
        if pd.api.types.infer_dtype(column) == "string"
    } - {""}
    return replace(source, default_decimal_mark=marks.pop()) if len(marks) == 1 else source


def _parse_columns(
    table: pd.DataFrame, selection: ColumnSelection, source: SourceFormat
) -> tuple[dict[Hashable, ParsedColumn], list[Finding]]:
    """Parse the target and each usable feature."""
    target = _parse_target(table, selection, source)
    columns, findings = {selection.target: target}, list(target.findings)
    for name in selection.features:
        kind = selection.kinds.get(name)
        try:
            columns[name] = parse_column(table[name], kind, selection.is_explicit, source)
        except TableError as error:
            findings += [replace(finding, is_left_out=True) for finding in error.findings]
        else:
            findings += columns[name].findings
    return columns, findings


def _parse_target(
    table: pd.DataFrame, selection: ColumnSelection, source: SourceFormat
) -> ParsedColumn:
    """Parse the target as numbers, or raise TableError with the reason and the other choices."""

    def keep_target_settings(findings: Sequence[Finding]) -> list[Finding]:
        """Remove the suggestions of any kind but numbers, which a target cannot take."""
        numeric = {selection.target: "number"}
        return [
            replace(
                finding,
                settings=[
                    s for s in finding.settings if s.variable != "kinds" or s.value == numeric
                ],
            )
            for finding in findings
        ]

    column = table[selection.target]
    reasons: list[Finding] = []
    try:
        parsed = parse_column(column, selection.kinds.get(selection.target), True, source)
        if isinstance(parsed.parser, NumberParser):
            return replace(parsed, findings=keep_target_settings(parsed.findings))
    except TableError as error:
        if error.findings[0].kind not in ("label", "unclear_date_order"):
            reasons = keep_target_settings(error.findings)
    if not reasons:
        examples = [str(cell) for cell in column.dropna().unique()[:3]]
        reasons = [Finding("text_target", selection.target, examples)]
    numeric = [name for name in table.columns if _is_numeric(table[name], source)]
    if numeric:
        reasons.append(Finding("numeric_columns", details={"columns": numeric}))
    raise TableError(*reasons)


def _is_numeric(column: Column, source: SourceFormat) -> bool:
    try:
        return isinstance(parse_column(column, None, True, source).parser, NumberParser)
    except TableError:
        return False


def _mask_markers(
    columns: dict[Hashable, ParsedColumn], selection: ColumnSelection, source: SourceFormat
) -> list[Finding]:
    """Replace proven missing-value markers in `columns` by NaN, and report all candidates."""
    parsers = {
        name: column.parser
        for name, column in columns.items()
        if isinstance(column.parser, NumberParser) and name not in selection.kinds
    }
    findings = []
    candidates = find_marker_candidates({name: columns[name].values for name in parsers})
    for value, candidate in candidates.items():
        details = {"value": value, "columns": candidate.columns}
        if not candidate.is_proven:
            marks = [*source.options.get("na_values", []), f"{value:.10g}"]
            setting = suggest_option("na_values", marks, "if it stands for a missing value")
            findings.append(Finding("possible_marker", settings=[setting], details=details))
            continue
        setting = suggest_kind(candidate.columns, "number", "if it is a real value")
        findings.append(Finding("marker", settings=[setting], details=details))
        for name in candidate.columns:
            values = columns[name].values
            parser = replace(parsers[name], marker=value)
            columns[name] = ParsedColumn(parser, values.mask(values == value))
    return findings


def _build_report(
    columns: dict[Hashable, ParsedColumn], target: Hashable, findings: list[Finding]
) -> Report:
    """Drop incomplete rows and redundant features, and measure what is left."""
    values = pd.DataFrame({name: column.values for name, column in columns.items()})
    complete, row_findings = _drop_incomplete_rows(values, target)
    parsers = {name: column.parser for name, column in columns.items() if name != target}
    features, parsers, encoding_findings = _encode_features(complete, parsers)
    if features.shape[1] == 0:
        raise TableError(Finding("no_features"), *findings, *encoding_findings)

    y = complete[target]
    scaler = Standardizer().fit(features)
    scaled = scaler.transform(features)
    # Centered features need no column of ones, and these few rows give the same regressions.
    Z, z = compress_rows(scaled, Standardizer().fit(y).transform(y)[:, 0])
    rounding_errors = np.maximum(
        FILE_DEPENDENCE_TOLERANCE,
        estimate_scaled_rounding_error(features.to_numpy(), scaler.mean_, scaler.std_),
    )
    indicator_names = [name for name in features if name not in parsers]
    kept, rank_findings = select_independent_features(
        Z, rounding_errors, list(features.columns), indicator_names, len(y)
    )
    features = features.iloc[:, kept]
    if not kept:
        raise TableError(Finding("no_features"), *findings, *rank_findings)

    unused = [name for name, parser in parsers.items() if not _is_used(name, parser, features)]
    if values[unused].isna().any(axis=None):  # a column that is not used must not cost rows
        remaining = {name: column for name, column in columns.items() if name not in unused}
        return _build_report(remaining, target, findings + rank_findings)

    findings = findings + row_findings + encoding_findings + rank_findings
    findings += detect_collinearity_and_leakage(Z[:, kept], z, list(features), target, len(y))
    cost = QuadraticCost.from_data(design_matrix(scaled[:, kept]), np.zeros(len(y)))
    safe_alpha = float(f"{cost.stability_limit / 2:.2g}")
    details = {
        "rows": len(y),
        "features": len(kept),
        "condition_number": cost.condition_number,
        "limit": cost.stability_limit,
        "alpha": safe_alpha,
    }
    findings.append(Finding("ready", details=details))
    features.attrs = {"encoded": indicator_names}  # for `cross_validate`
    used_parsers = {name: parser for name, parser in parsers.items() if name not in unused}
    return Report(features, y, cost.condition_number, safe_alpha, findings, used_parsers)


def _is_used(name: Hashable, parser: Parser, features: pd.DataFrame) -> bool:
    """Return whether any of `features` comes from the column `name`."""
    if isinstance(parser, CategoryParser):
        return any(indicator in features for indicator in parser.indicators)
    return name in features


def _drop_incomplete_rows(
    values: pd.DataFrame, target: Hashable
) -> tuple[pd.DataFrame, list[Finding]]:
    """Return the complete rows, or raise TableError if they cannot be fitted."""
    complete, findings = values.dropna(), []
    if counts := {name: count for name, count in values.isna().sum().items() if count}:
        details = {"counts": counts, "kept": len(complete), "rows": len(values)}
        findings.append(Finding("incomplete_rows", details=details))
    if len(complete) < MIN_ROW_COUNT:
        raise TableError(Finding("too_few_rows", details={"rows": len(complete)}), *findings)
    if is_constant(complete[[target]].to_numpy())[0]:
        raise TableError(Finding("constant_target", target))
    return complete, findings


def _encode_features(
    complete: pd.DataFrame, parsers: dict[Hashable, Parser]
) -> tuple[pd.DataFrame, dict[Hashable, Parser], list[Finding]]:
    """Return numeric features, and `parsers` with each category fitted to the complete rows."""
    parts, fitted_parsers, findings = [complete[[]]], dict(parsers), []
    for name, parser in parsers.items():
        column = complete[name]
        if isinstance(parser, CategoryParser):
            fitted_parser, level_findings = parser.fit_levels(column)
            fitted_parsers[name] = fitted_parser
            findings += level_findings
            parts.append(fitted_parser.encode_levels(column))
            continue
        is_long = isinstance(parser, NumberParser) and len(column) > 20
        if is_long and (column.diff().iloc[1:] == 1).all():
            findings.append(Finding("row_counter", name))
        parts.append(column.to_frame())
    return pd.concat(parts, axis=1), fitted_parsers, findings
