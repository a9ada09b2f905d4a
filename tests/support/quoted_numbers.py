"""Parse the numbers in prose, printed output and status text, so tests ignore the wording."""

import html
import re
from decimal import Decimal

from tests.support.notebooks import read_sources

# Markup that states no value: a code block, an HTML tag, a subscript, an exponent or a bullet.
MARKUP_PATTERN = re.compile(
    r"```.*?```|</?[a-z][^>]*>|[_^](?:\d|\{[^}]*\})|^- ", re.DOTALL | re.MULTILINE
)
# A binary minus is a sign, so "3 − 2 x" contains 3 and −2. The hyphen in "degree-4" is not.
SIGN_PATTERN = r"(?:−|(?<![A-Za-z])-) ?"
NUMBER_PATTERN = re.compile(rf"(?:{SIGN_PATTERN})?\d+(?:,\d{{3}})*(?:\.\d+)?(?:e[-+]?\d+)?")


def find_number_literals(text):
    """Return the substrings of plain, Markdown or HTML `text` such as 1,075, −6.33 and 3e-05."""
    plain_text = html.unescape(MARKUP_PATTERN.sub(" ", text))
    return NUMBER_PATTERN.findall(plain_text)


def parse_decimal(literal):
    """Return one number `literal` as a Decimal, which keeps its precision."""
    return Decimal(literal.replace("−", "-").replace(",", "").replace(" ", ""))


def parse_numbers(text):
    """Return the numbers in `text`, in order: int for an integer literal, otherwise float."""
    numbers = []
    for literal in find_number_literals(text):
        number_type = float if "." in literal or "e" in literal else int
        numbers.append(number_type(parse_decimal(literal)))
    return numbers


def remove_numbers(text):
    """Return `text` without its numbers, so that two uses of one template compare equal."""
    return NUMBER_PATTERN.sub("", text)


def contains_numbers(text, expected):
    """Return whether the `expected` numbers occur in `text` in order, with no others between."""
    numbers = parse_numbers(text)
    windows = (numbers[start : start + len(expected)] for start in range(len(numbers)))
    return list(expected) in windows


def assert_quoted(lesson, *expected):
    """Assert that one Markdown cell of `lesson` contains the `expected` numbers consecutively."""
    sources = read_sources(lesson, "markdown")
    is_quoted = any(contains_numbers(source, expected) for source in sources)
    assert is_quoted, f"No Markdown cell of {lesson.name} contains the sequence {expected}."
