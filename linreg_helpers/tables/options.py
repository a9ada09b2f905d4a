"""The options of `read_table`."""

from collections.abc import Hashable
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

from .._internal.validation import validate_integer, validate_positive
from .tokenizer import WHITESPACE

# Binder stops a session at 2 GB. docs/performance.md has the memory that a file of this size takes.
DEFAULT_MAX_MEGABYTES = 150


def as_list(value: Any) -> list[Any]:
    """Return a list-like `value` as a list, and any other as a list of one."""
    return list(value) if pd.api.types.is_list_like(value) else [value]


@dataclass(frozen=True)
class ReadOptions:
    """Validated options, as `read_table` documents them."""

    sep: str | None = None
    header: int | str | None = "auto"
    skiprows: int = 0
    skipfooter: int | None = None
    decimal: str | None = None
    na_values: list[str] = field(default_factory=list)
    text: list[Hashable] = field(default_factory=list)
    row_numbers: bool | None = None
    encoding: str | None = None
    sheet_name: str | int | None = None
    max_megabytes: float = DEFAULT_MAX_MEGABYTES

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'`decimal` must be "." or ",", got {self.decimal!r}.')
        is_character = isinstance(self.sep, str) and len(self.sep) == 1
        if self.sep not in (None, WHITESPACE) and not is_character:
            raise ValueError(f'`sep` must be one character, such as ";" or " ", got {self.sep!r}.')
        if self.header not in (None, "auto") and type(self.header) is not int:
            raise ValueError(
                "`header` must be a line number, such as 0, or None if there is no header, got "
                f"{self.header!r}."
            )
        validate_integer(self.skiprows, "skiprows", 0)
        validate_integer(self.skipfooter or 0, "skipfooter", 0)
        validate_positive(self.max_megabytes, "max_megabytes")

    def get_given(self) -> dict[str, Any]:
        """Return the options that differ from their defaults."""
        defaults = asdict(ReadOptions())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}
