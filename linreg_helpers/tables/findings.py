"""What the reader found or decided, as values. They become text only when they are shown."""

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import numpy as np

from .messages import format_message


@dataclass(frozen=True)
class Setting:
    """An assignment for lesson 15's settings cell, and a comment on its effect."""

    variable: Literal["path", "target", "kinds", "options"]
    value: object
    effect: str = ""

    def __str__(self) -> str:
        comment = f"  # {self.effect}" if self.effect else ""
        return f"{self.variable} = {format_literal(self.value)}{comment}"


def format_literal(value: object) -> str:
    """Return Python source for `value`. Any other object, such as a column label, becomes text."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        items = (f"{format_literal(key)}: {format_literal(item)}" for key, item in value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(format_literal, value))}]"
    if value is None or isinstance(value, int | float):
        return repr(value)
    return json.dumps(str(value), ensure_ascii=False)


def suggest_option(name: str, value: object, effect: str = "") -> Setting:
    """Return the setting that passes one option to `read_table`."""
    return Setting("options", {name: value}, effect)


def suggest_kind(columns: Iterable[Hashable], kind: str, effect: str = "") -> Setting:
    """Return the setting that gives `columns` a kind in `look_over`."""
    return Setting("kinds", dict.fromkeys(columns, kind), effect)


@dataclass(frozen=True)
class Finding:
    """One decision or problem. `kind` is a key of `messages.TEMPLATES`."""

    kind: str
    column: Hashable = None
    cells: list[str] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)  # each changes the outcome
    details: Mapping[str, object] = field(default_factory=dict)  # other values of the template
    is_left_out: bool = False  # whether `column` is left out because of this finding

    def merge_settings(self, **current: Mapping[Any, object]) -> Self:
        """Add the `current` options or kinds to each setting, so that pasting it loses none."""
        settings = [
            replace(setting, value={**current.get(setting.variable, {}), **setting.value})
            if isinstance(setting.value, dict)
            else setting
            for setting in self.settings
        ]
        return replace(self, settings=settings)

    def format_text(self) -> str:
        """Return the finding's sentences, without its settings."""
        text = format_message(self.kind, column=self.column, cells=self.cells, **self.details)
        return f"{text} It is left out." if self.is_left_out else text

    def __str__(self) -> str:
        return "\n    ".join([self.format_text(), *map(str, self.settings)])


class TableError(ValueError):
    """A file or a table that cannot be used. `findings` give the cause."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class TableWarning(UserWarning):
    """A result that the learner should verify."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding
