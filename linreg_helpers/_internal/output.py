"""Text for streams that cannot encode Greek, such as Windows pipes, and errors for notebooks."""

import functools
import inspect
import sys
import textwrap
from collections.abc import Callable

from .formatting import format_names

TRANSLITERATIONS = str.maketrans(
    {"α": "alpha", "ε": "epsilon", "θ": "theta", "λ": "lambda", "μ": "mu", "σ": "sigma"}
    | {"₀": "0", "₁": "1", "₂": "2", "ⱼ": "_j", "ₙ": "_n", "ᵀ": "^T"}
    | {"−": "-", "←": "<-", "‖": "||", "∂": "d", "∇": "grad "}
)


def make_printable(text: str) -> str:
    """Return `text` if stdout can encode it, or else with symbols transliterated or escaped."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        transliterated = text.translate(TRANSLITERATIONS)
        return transliterated.encode(encoding, "backslashreplace").decode(encoding)
    return text


def suppress_traceback[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Decorate `function` so that IPython shows its input errors as a message with no traceback.

    The error for an unknown keyword argument lists the valid ones.
    """
    parameter_names = list(inspect.signature(function).parameters)

    @functools.wraps(function)
    def call_function(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        try:
            unknown_names = [name for name in kwargs if name not in parameter_names]
            if unknown_names:
                valid_names = parameter_names[1:] or parameter_names  # the first is the data
                raise TypeError(
                    f"`{function.__name__}` has no option {format_names(unknown_names)}, "
                    f"only {format_names(valid_names, 20)}."
                )
            return function(*args, **kwargs)
        except (ValueError, TypeError, OSError) as error:
            lines = []
            for line in f"{type(error).__name__}: {error}".splitlines():
                is_code = line.startswith(" ")  # a suggested setting must stay on one line
                lines += [line] if is_code else textwrap.wrap(line, 100, break_on_hyphens=False)
            vars(error)["_render_traceback_"] = lines.copy  # IPython's hook for custom tracebacks
            raise

    return call_function
