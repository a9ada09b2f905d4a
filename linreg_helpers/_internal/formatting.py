"""Lists and counts, formatted for messages."""

from collections.abc import Sequence


def format_list(items: Sequence[object], max_items: int = 8, template: str = "{}") -> str:
    """Format each item with `template`, and join them, truncating to `max_items` entries.

    Examples
    --------
    >>> format_list("abc"), format_list("abcde", max_items=3)
    ('a, b and c', 'a, b and 3 more')
    """
    entries = [template.format(item) for item in items[:max_items]]
    if len(items) > max_items:
        entries[-1] = f"{len(items) - max_items + 1:,} more"
    *leading, last = entries
    return f"{', '.join(leading)} and {last}" if leading else last


def format_names(names: Sequence[object], max_items: int = 8) -> str:
    """Join column or parameter names as `format_list` does, each in backticks."""
    return format_list(names, max_items, "`{}`")


def format_count(count: int, noun: str) -> str:
    """Return `count` with `noun` in the singular or the plural: "1 row", "2 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
