"""The visible checks. This file is copied into the first cell of each released notebook."""

# A released copy must run on later versions of linreg_helpers, so use only its public names.

import copy
import inspect
import sys
from collections.abc import Callable, Sequence
from types import FrameType, ModuleType
from typing import Any

import numpy as np
from IPython.display import display

import linreg_helpers as lh
from linreg_helpers.homework_support import is_support_module

type Inputs = tuple[Any, ...]  # the arguments of one call
type Function = Callable[..., object]
# Parameter names, visible inputs, expected results, and each mistake's name, message and results.
type StoredProblem = tuple[
    list[str], list[Inputs], list[object], list[tuple[str, str, list[object]]]
]

FORBIDDEN_PACKAGES = {"sklearn", "scipy", "statsmodels", "torch", "tensorflow", "jax", "autograd"}
FORBIDDEN_NUMPY_FUNCTIONS = {"lstsq", "pinv", "polyfit"}
COURSE_PACKAGE_DESCRIPTION = "the course's helpers"


def describe_forbidden_call(frame: FrameType) -> str | None:
    """Return a description of the function that `frame` runs if it is forbidden, else None."""
    module_name = frame.f_globals.get("__name__", "")
    package_name = module_name.split(".")[0]
    function_name = frame.f_code.co_name
    if package_name == "linreg_helpers" and not is_support_module(module_name):
        return None if function_name == "design_matrix" else COURSE_PACKAGE_DESCRIPTION
    if package_name == "numpy" and function_name in FORBIDDEN_NUMPY_FUNCTIONS:
        return f"NumPy's `{function_name}`"
    if package_name in FORBIDDEN_PACKAGES and frame.f_back:
        caller_package_name = frame.f_back.f_globals.get("__name__", "").split(".")[0]
        # pandas is allowed, and it calls SciPy internally.
        if caller_package_name not in {package_name, "pandas", "importlib"}:
            return f"`{package_name}`"
    if module_name == "__main__" and has_scipy_reference(frame):
        return "`scipy`"
    return None


def has_scipy_reference(frame: FrameType) -> bool:
    """Return whether the frame's code names a SciPy module or a ufunc that is not NumPy's.

    SciPy's compiled functions, such as its Huber loss, create no frame for the profiler to see.
    """
    for name in frame.f_code.co_names:
        value = frame.f_globals.get(name)
        if isinstance(value, np.ufunc) and not hasattr(np, value.__name__):
            return True
        resolved_name = value.__name__ if isinstance(value, ModuleType) else name
        if resolved_name.startswith("scipy"):
            return True
    return False


def call_with_restrictions(function: Function, *arguments: object) -> object:
    """Return `function(*arguments)`, or raise the Mistake "borrowed" if it calls forbidden code.

    A profiler sees every call, so an alias or an intermediate function makes no difference.
    """
    forbidden_call = None
    # A course function may reject its arguments in a decorator, before its own frame starts.
    if str(getattr(function, "__module__", "")).startswith("linreg_helpers"):
        forbidden_call = COURSE_PACKAGE_DESCRIPTION

    def record_forbidden_call(frame: FrameType, event: str, _: object) -> None:
        nonlocal forbidden_call
        if event == "call" and forbidden_call is None:
            forbidden_call = describe_forbidden_call(frame)

    previous_profiler = sys.getprofile()
    sys.setprofile(record_forbidden_call)
    try:
        result = function(*arguments)
        if forbidden_call is None:
            return result
    except Exception:
        if forbidden_call is None:
            raise
    finally:
        sys.setprofile(previous_profiler)
    advice = f"This hands the work to {forbidden_call}, which earns no points. Write it yourself."
    raise lh.Mistake("borrowed", advice)


def check_answer(
    answer: object, solution: Function, inputs: Sequence[Inputs], mistakes: Sequence[lh.Mistake]
) -> lh.Feedback:
    """Compare `answer` with `solution` on `inputs`, under the homework's restrictions."""
    exercise = lh.Exercise(
        solution,
        probes=inputs,
        mistakes=mistakes,
        use=call_with_restrictions,
        starter=lambda *_: ...,  # with a starter, `lh.check` generates no integer inputs
    )
    return lh.check(exercise, answer)


def convert_lists_to_arrays(arguments: Sequence[object]) -> Inputs:
    """Return `arguments` with each list, the JSON form of an array, converted to an array."""
    return tuple(np.array(value) if isinstance(value, list) else value for value in arguments)


def build_lookup_function(
    parameter_names: list[str], inputs: list[Inputs], results: list[object]
) -> Function:
    """Return a function that maps `inputs[i]` to `results[i]`, which reveals no solution."""

    def lookup_result(*arguments: Any) -> object:
        matches = [all(map(np.array_equal, arguments, stored_input)) for stored_input in inputs]
        return np.array(results[matches.index(True)])

    # `lh.check` takes the parameter names for its messages from the signature.
    kind = inspect.Parameter.POSITIONAL_ONLY
    signature = inspect.Signature([inspect.Parameter(name, kind) for name in parameter_names])
    lookup_result.__signature__ = signature  # type: ignore[attr-defined]
    return lookup_result


class Homework:
    """One notebook's visible checks, built from stored results of solutions and known mistakes."""

    def __init__(self, stored_problems: dict[str, StoredProblem], notebook: dict[str, Any]) -> None:
        self.stored_problems = stored_problems
        self.notebook = notebook  # the notebook's global namespace
        self.verdicts: dict[str, lh.Feedback] = {}  # the latest for each function name
        self.data: Inputs = ()

    def keep(self, *data: object) -> None:
        """Store a copy of `data` for the hidden tests, since later cells may change it."""
        self.data = copy.deepcopy(data)

    def check(self, name: str) -> None:
        """Check the notebook's function `name` on the visible inputs, and display the verdict."""
        self.verdicts[name] = self._compute_verdict(name)
        display(self.verdicts[name])

    def _compute_verdict(self, name: str) -> lh.Feedback:
        """Compare the results of the notebook's function `name` with the stored ones."""
        if name not in self.notebook:
            advice = f"There is no `{name}` yet. Run its cell, and repair any error that it shows."
            return lh.Feedback(False, "not_defined", advice)
        parameter_names, json_inputs, expected_results, json_mistakes = self.stored_problems[name]
        inputs = [convert_lists_to_arrays(arguments) for arguments in json_inputs]
        solution = build_lookup_function(parameter_names, inputs, expected_results)
        mistakes = []
        for mistake_name, message, results in json_mistakes:
            mistaken_answer = build_lookup_function(parameter_names, inputs, results)
            mistakes.append(lh.Mistake(mistake_name, message, mistaken_answer))
        return check_answer(self.notebook[name], solution, inputs, mistakes)
