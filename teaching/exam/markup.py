"""Format numbers, sums and tables as text and HTML."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

type Number = int | Fraction
type Value = str | Number | Sequence[Value]


def format_value(value: Value) -> str:
    """Format a number to at most three decimals, prefixed by ≈ if that rounds it.

    A string is returned unchanged, and a sequence is formatted as `(a, b, c)`.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, Sequence):
        return f"({', '.join(map(format_value, value))})"
    thousandths = round(value * 1000)
    integer_part, fractional_part = divmod(abs(thousandths), 1000)
    digits = f"{integer_part:,}.{fractional_part:03}".rstrip("0").rstrip(".")
    rounding_prefix = "" if thousandths == value * 1000 else "≈"
    sign = "−" if thousandths < 0 else ""
    return rounding_prefix + sign + digits


def format_operand(value: Number) -> str:
    """Format a number that follows an operator: in parentheses if it is negative."""
    return f"({format_value(value)})" if value < 0 else format_value(value)


def format_sum(coefficients: Sequence[Number], variables: Sequence[str] = ()) -> str:
    """Format a linear combination such as `3 − 2x + z`, or `3 − 2 + 1` without `variables`."""
    text = ""
    for coefficient, variable in zip(
        coefficients, variables or [""] * len(coefficients), strict=True
    ):
        plus, minus = (" + ", " − ") if text else ("", "−")
        sign = minus if coefficient < 0 else plus
        is_implicit = variable and abs(coefficient) == 1
        magnitude = "" if is_implicit else format_value(abs(coefficient))
        text += sign + magnitude + variable
    return text


def format_dot_product(left: Sequence[Number], right: Sequence[Number]) -> str:
    """Format a dot product term by term, such as `2 · 3 + (−1) · 4`."""
    pairs = zip(left, right, strict=True)
    return " + ".join(f"{format_operand(a)} · {format_operand(b)}" for a, b in pairs)


def format_cells(values: Iterable[Value], tag: str = "td") -> str:
    """Wrap each formatted value in the HTML element `tag`."""
    return "".join(f"<{tag}>{format_value(value)}</{tag}>" for value in values)


def format_table(columns: Mapping[str, Sequence[Value]]) -> str:
    """Return an HTML table, with the keys of `columns` as its header."""
    header = format_cells(columns, "th")
    rows = zip(*columns.values(), strict=True)
    body = "".join(f"<tr>{format_cells(row)}</tr>" for row in rows)
    return f'<table class="data"><tr>{header}</tr>{body}</table>'


def format_matrix(rows: Sequence[Sequence[Number]]) -> str:
    """Return a matrix as an HTML table, whose brackets are CSS borders."""
    # MathML's brackets stretch only where a math font is installed.
    body = "".join(f"<tr>{format_cells(row)}</tr>" for row in rows)
    return f'<table class="matrix">{body}</table>'
