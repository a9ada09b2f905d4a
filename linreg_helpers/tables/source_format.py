"""What `read_table` passes on to `look_over` about the file, in `DataFrame.attrs`."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

import pandas as pd

ATTRIBUTE_NAME = "source_format"


@dataclass(frozen=True)
class SourceFormat:
    """How the file wrote its cells. A DataFrame from elsewhere has the defaults."""

    options: dict[str, Any] = field(default_factory=dict)  # those passed to `read_table`
    decimal_mark: str = ""  # that the file's columns agree on
    default_decimal_mark: str = ""  # that its separator implies
    # The decimal mark and the unit of each column that `read_table` converted from text.
    number_formats: dict[str, list[str]] = field(default_factory=dict)
    other_sheets: dict[str, list[str]] = field(default_factory=dict)  # with the text at their top

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        return cls(**table.attrs.get(ATTRIBUTE_NAME, {}))

    def attach_to(self, table: pd.DataFrame) -> None:
        """Store this as a dict, since pandas writes `attrs` as JSON in some file formats."""
        table.attrs[ATTRIBUTE_NAME] = asdict(self)
