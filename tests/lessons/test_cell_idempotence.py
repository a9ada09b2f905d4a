"""No cell rebinds a name that another cell reads, so any cell can be rerun at any time.

The analysis is static, so it also covers the solutions and the cells that print nothing.
"""

import dis
from collections import Counter
from types import CodeType

import pytest

from tests.support.notebooks import parametrize_lessons, read_exercises, read_sources


def iter_global_names(code):
    """Yield each global name that `code`, or a function nested in it, reads."""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from iter_global_names(instruction.argval)


def find_cell_names(source):
    """Return the names that a cell binds, and those that it reads from the notebook's namespace."""
    bound_names, read_names = set(), set()
    for instruction in dis.get_instructions(compile(source, "cell", "exec")):
        operand = instruction.argval
        if instruction.opname == "STORE_NAME":
            bound_names.add(operand)
        elif instruction.opname == "LOAD_NAME":
            read_names |= {operand} - bound_names
        elif isinstance(operand, CodeType):
            global_names = set(iter_global_names(operand))
            # A named function may be called from a later cell, after its globals were rebound.
            is_anonymous = operand.co_name.startswith("<")
            read_names |= global_names - bound_names if is_anonymous else global_names
    return bound_names, read_names


def find_unsafe_names(sources):
    """Return the shared names that several cells bind, or that a cell updates with += or -=."""
    binding_counts, shared_names, incremented_names = Counter(), set(), set()
    for source in sources:
        bound_names, read_names = find_cell_names(source)
        binding_counts.update(bound_names)
        shared_names |= read_names
        for name in bound_names & read_names:
            if f"{name} +=" in source or f"{name} -=" in source:
                incremented_names.add(name)
    rebound_names = {name for name in shared_names if binding_counts[name] > 1}
    return rebound_names | incremented_names


@parametrize_lessons
def test_shared_names_are_bound_in_one_cell(lesson):
    solutions = {exercise.stub: exercise.solution for exercise in read_exercises(lesson).values()}
    sources = [solutions.get(source, source) for source in read_sources(lesson, "code")]
    assert find_unsafe_names(sources) == set()


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["x = 1", "print(x)", "x = 2"], {"x"}),
        (["x = 1\ndef get_x(): return x", "x = 2"], {"x"}),
        (["x += 1"], {"x"}),
        (["x = 1\nprint(x)", "x = 2\nprint(x)"], set()),
    ],
)
def test_find_unsafe_names(sources, expected):
    assert find_unsafe_names(sources) == expected
