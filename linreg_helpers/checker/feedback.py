"""The result of a check, and its text and HTML forms."""

import html
import re
from dataclasses import dataclass

from .._internal.output import make_printable

NOT_ATTEMPTED = "not_attempted"
# `linreg-course progress` finds these in saved notebooks, so they must not change.
RIGHT, NOT_YET, TO_DO = "Right.", "Not yet.", "Still to do."


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` found. `mistake` is a short name; None if right, or wrong in a new way."""

    passed: bool
    mistake: str | None
    advice: str  # the diagnosis; text in backticks is shown as code
    evidence: str = ""  # values, errors and printed text, shown exactly as they are

    @property
    def message(self) -> str:
        """The advice, then the evidence."""
        return f"{self.advice}\n\n{self.evidence}".strip()

    def __bool__(self) -> bool:
        return self.passed

    def _get_heading_and_color(self) -> tuple[str, str]:
        if self.mistake == NOT_ATTEMPTED:
            return TO_DO, "#8A8A8A"
        return (RIGHT, "#00A575") if self.passed else (NOT_YET, "#E69F00")

    def __str__(self) -> str:
        return make_printable(repr(self))

    def __repr__(self) -> str:
        return f"{self._get_heading_and_color()[0]} {self.message}"

    def _repr_html_(self) -> str:
        # Only the border has a color, so the text follows the theme. The classes keep `$` plain.
        heading, color = self._get_heading_and_color()
        advice = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(self.advice))
        evidence = f'<pre style="margin: 0.6em 0 0">{html.escape(self.evidence)}</pre>'
        return (
            f'<div class="mathjax_ignore tex2jax_ignore" style="border-left: 5px solid {color}; '
            f'padding: 0.4em 0.8em"><strong>{heading}</strong> {advice}'
            f"{evidence if self.evidence else ''}</div>"
        )
