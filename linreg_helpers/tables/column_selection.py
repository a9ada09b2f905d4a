"""Resolve the `target`, `features` and `kinds` of `look_over` to a table's column labels."""

import difflib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from .column_types import KINDS
from .findings import Finding, Setting, TableError, suggest_option
from .source_format import SourceFormat


@dataclass(frozen=True)
class ColumnSelection:
    """The user's choices, under the table's own labels."""

    target: Hashable
    features: list[Hashable]
    kinds: dict[Hashable, str]
    is_explicit: bool  # whether the user named the features


def select_columns(
    table: pd.DataFrame, target: Hashable, features: Any, kinds: Any
) -> ColumnSelection:
    """Validate the arguments of `look_over`, or raise TableError."""
    if not table.columns.is_unique:
        duplicates = list(table.columns[table.columns.duplicated()])
        raise TableError(Finding("duplicate_names", details={"columns": duplicates}))
    target = _find_column(table, target, "target")
    names: list[Hashable]
    if features is None:
        names = [name for name in table.columns if name != target]
    else:
        requested = features if pd.api.types.is_list_like(features) else [features]
        names = list(dict.fromkeys(_find_column(table, name, "features") for name in requested))
    if not names:
        raise TableError(Finding("no_features"))
    if target in names:
        raise TableError(Finding("target_in_features", target))

    kinds = kinds or {}
    if not isinstance(kinds, Mapping) or any(kind not in KINDS for kind in kinds.values()):
        raise TableError(Finding("invalid_kinds", cells=list(KINDS), details={"kinds": kinds}))
    kinds = {_find_column(table, name, "kinds"): kind for name, kind in kinds.items()}
    if kinds.get(target, "number") != "number":
        raise TableError(Finding("target_in_kinds", target))
    return ColumnSelection(target, names, kinds, is_explicit=features is not None)


def _find_column(table: pd.DataFrame, key: object, parameter_name: str) -> Hashable:
    """Return the label that `key` gives by name or by position, or raise TableError."""
    labels = {str(label): label for label in table.columns}
    if str(key) in labels:
        return labels[str(key)]
    if isinstance(key, int) and -table.shape[1] <= key < table.shape[1]:
        return table.columns[key]

    for sheet, words in SourceFormat.from_table(table).other_sheets.items():
        if str(key) in words:
            settings = [suggest_option("sheet_name", sheet)]
            details: dict[str, object] = {"sheet": sheet}
            raise TableError(Finding("column_on_other_sheet", str(key), [], settings, details))
    details = {"parameter": parameter_name, "columns": list(labels)}
    findings = [Finding("unknown_column", str(key), details=details)]
    lowercase = {name.lower(): name for name in labels}
    for match in difflib.get_close_matches(str(key).lower(), lowercase, n=1, cutoff=0.5):
        name = lowercase[match]
        is_target = parameter_name == "target" and table[labels[name]].dtype.kind in "biuf"
        settings = [Setting("target", name)] if is_target else []
        findings.append(Finding("similar_column", name, settings=settings))
    raise TableError(*findings)
