"""Read an answer's bytecode, for what its results cannot show."""

import contextlib
import dis
import inspect
import re
from collections.abc import Iterator
from types import CodeType, FunctionType

NO_OP_INSTRUCTION = re.compile("RESUME|NOP|LOAD_CONST|LOAD_COMMON_CONSTANT|RETURN_")


def iter_code_objects(code: CodeType) -> Iterator[CodeType]:
    """Yield `code` and the code of every function, lambda and class nested in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from iter_code_objects(constant)


def _iter_instructions(function: FunctionType) -> Iterator[dis.Instruction]:
    for code in iter_code_objects(function.__code__):
        yield from dis.get_instructions(code)


def list_functions(answer: object) -> list[FunctionType]:
    """Return `answer` itself if it is a Python function, or its methods if it is a class."""
    members = vars(answer).values() if inspect.isclass(answer) else [answer]
    return [member for member in members if inspect.isfunction(member)]


def has_empty_body(answer: object) -> bool:
    """Return whether `answer` is a function that only returns a constant, as `pass` does."""
    if not inspect.isfunction(answer):
        return False
    return all(NO_OP_INSTRUCTION.match(each.opname) for each in _iter_instructions(answer))


def find_outer_variables(answer: object) -> dict[str, object]:
    """Return the globals and closure variables that `answer` reads.

    This follows calls into other functions of the same notebook.
    """
    functions = list_functions(answer)
    variables: dict[str, object] = {}
    for function in functions:  # the list grows as called functions are found
        namespace = function.__globals__
        instructions = _iter_instructions(function)
        loaded_names = {each.argval for each in instructions if each.opname == "LOAD_GLOBAL"}
        variables |= {name: value for name, value in namespace.items() if name in loaded_names}
        with contextlib.suppress(ValueError):  # a closure variable that is not assigned yet
            variables |= inspect.getclosurevars(function).nonlocals
        functions += [
            value
            for value in variables.values()
            if inspect.isfunction(value)
            and value.__globals__ is namespace
            and value not in functions
        ]
    return variables
