"""Likely causes of an exception. A hint applies only if the failing line has what it speaks of."""

import re
from typing import NamedTuple


class ErrorHint(NamedTuple):
    error_pattern: str  # searched in the exception's type and message
    line_pattern: str  # searched in the failing line; "" if the hint speaks of no code
    text: str


ERROR_HINTS = [
    ErrorHint(
        "matmul|not aligned",
        "@|dot|matmul",
        "In a matrix product, the left side needs as many columns as the right side has rows. "
        "Print both shapes, then look at their order, and whether one needs transposing.",
    ),
    ErrorHint(
        r"broadcast.*\(0,",
        r"\] *\+ *\w+\[",
        "`+` adds arrays entry by entry, and does not join them as it does lists. To join, use "
        "`np.concatenate`.",
    ),
    ErrorHint(
        "could not be broadcast",
        r"(?<!\*)\*(?!\*)",
        "Arithmetic on arrays works entry by entry, so the shapes must fit. Print each shape in "
        "that line. Is a `*` meant as a matrix product, or has one side an entry too many?",
    ),
    ErrorHint(
        "broadcast",
        "",
        "Arithmetic on arrays works entry by entry, so the shapes must fit. Print each shape in "
        "that line, and find the one that is not what you meant.",
    ),
    ErrorHint(r"xor|for \^", r"\^", "In Python a power is `**`, not `^`."),
    ErrorHint(
        "^NameError|^UnboundLocal",
        "",
        "That name has no value there. Check its spelling, and where it is assigned: a variable "
        "lasts only until its own function or method returns.",
    ),
    ErrorHint(
        "^IndexError.*(bounds|range|too many)",
        r"\[",
        "An index runs past the end. Positions start at 0, rows come first, and a 1-D array takes "
        "only one index.",
    ),
    ErrorHint(
        "not callable",
        r"\(",
        "Parentheses after a value try to call it. Should they be square brackets, or be left "
        "out? Or is a multiplication sign missing?",
    ),
    ErrorHint(
        "dimension",
        r"\[-",
        "A negative index picks one item, counting from the end. `np.delete` leaves one out.",
    ),
    ErrorHint(
        "dimension",
        r"delete\((?![^()]*axis)",
        "Without an `axis`, `np.delete` flattens a table.",
    ),
    ErrorHint("must be square", "", "Only a square matrix can be solved or inverted."),
    ErrorHint(
        "Singular",
        "",
        "That matrix has no inverse. Is it built from a table that has a column twice, such as "
        "the ones?",
    ),
    ErrorHint(
        r"^AttributeError: '(?!numpy|list|None|float|int|tuple)\w+' object|has seen no data",
        r"self\.",
        "Something is read before it is stored. Does `fit` store it on `self`, under the same "
        "name?",
    ),
    ErrorHint(
        "'NoneType'", r"\(", "Something is None. Does each function that you call return a value?"
    ),
    ErrorHint(
        "positional argument|scalar index",
        r"(stack|concatenate)\((?![\[(])",
        "That function takes one list of arrays, so put the arrays inside square brackets.",
    ),
    ErrorHint(
        "same number of dimensions",
        "stack|concatenate|append",
        "Arrays that are joined need the same number of dimensions. `np.column_stack` takes a 1-D "
        "array as a column.",
    ),
    ErrorHint(
        "as a data type",
        r"(zeros|ones|empty)\((?![\[(])",
        "A shape with two sizes is one argument, so it needs its own parentheses.",
    ),
    ErrorHint(
        r"\w\.\w+\(\) takes \d+ positional",
        r"self\.|^$",  # with no line of the answer's, the check itself called the method
        "That method gets one argument more than it takes. Is `self` its first parameter?",
    ),
    ErrorHint("positional argument", "", "That call has too few arguments, or too many."),
    ErrorHint(
        "'list' object|'list' and|list indices|by non-int",
        "",
        "A Python list is not an array. `np.array(...)` makes an array of it.",
    ),
    ErrorHint(
        "'numpy.ndarray' object has no attribute '(iloc|loc|values|columns|to_numpy|drop)'",
        "",
        "The check passes NumPy arrays, not pandas tables.",
    ),
    ErrorHint(
        "truth value",
        r"\b(if|while|and|or|not|max|min)\b",
        "A condition needs one value, and this one has an array. Reduce it to one number, or "
        "work entry by entry with `np.where`.",
    ),
    ErrorHint(
        "'int' object is not iterable",
        r"\bfor\b",
        "To repeat something k times, loop over `range(k)`.",
    ),
    ErrorHint(
        "'numpy' has no attribute",
        r"\.(solve|inv|norm|eig\w*|lstsq|pinv)\b",
        "That function is in `np.linalg`.",
    ),
    ErrorHint(
        "'(builtin_function_or_)?method'", "", "A method is named but not called. Is `()` missing?"
    ),
    ErrorHint("ellipsis", "", "A `...` is still there, waiting for your code."),
    ErrorHint(
        "only .* arrays can be converted",
        r"\bmath\.",
        "The functions of `math` take one number. NumPy's take a whole array.",
    ),
    ErrorHint(
        "with a sequence|only .* arrays can be converted",
        "",
        "A whole array is being used where one number belongs. Is a sum or an index missing?",
    ),
]


def find_error_hint(error_text: str, failing_line: str) -> str:
    """Return the first hint that fits both the error and the line, or ""."""
    for hint in ERROR_HINTS:
        if re.search(hint.error_pattern, error_text) and re.search(hint.line_pattern, failing_line):
            return hint.text
    return ""
