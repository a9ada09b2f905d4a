"""Locate a mistake in the answer's source, by finding a small edit that makes it right."""

import ast
import functools
import inspect
import itertools
import textwrap
from collections.abc import Callable, Iterator
from numbers import Number
from types import CodeType, FunctionType
from typing import Any

from .comparison import Comparison
from .introspection import find_outer_variables
from .mutations import iter_renamings, iter_replacements, iter_wrappings
from .timeout import start_cpu_timer

SEARCH_BUDGET_SECONDS = 0.2  # of CPU time
MUTANT_TIMEOUT_SECONDS = 0.02
MAX_LOCATIONS = 2
MAX_EXCERPT_LENGTH = 90

type Position = tuple[ast.AST, Any, Any]  # parent, container and key: container[key] is the node
type Mutator = Callable[[ast.AST], Iterator[ast.AST]]


def find_faulty_code(comparison: Comparison) -> list[str]:
    """Return excerpts of the answer at which a single edit makes it right on every input."""
    definition = _parse_definition(comparison.answer)
    if definition is None:
        return []
    variable_names = list(comparison.answer.__code__.co_varnames)
    mutators: list[Mutator] = [
        iter_replacements,
        functools.partial(iter_renamings, variable_names=variable_names),
        iter_wrappings,
    ]
    namespace = dict(comparison.answer.__globals__)  # `global` must not reach the notebook
    get_elapsed_seconds = start_cpu_timer()
    excerpts: list[str] = []
    for mutator in mutators:
        for excerpt in _iter_edits(definition, mutator):
            if get_elapsed_seconds() > SEARCH_BUDGET_SECONDS or len(excerpts) == MAX_LOCATIONS:
                return excerpts
            if any(excerpt in known or known in excerpt for known in excerpts):
                continue
            mutant = _compile_function(definition, comparison.answer, namespace)
            if mutant and comparison.is_repaired_by(mutant, MUTANT_TIMEOUT_SECONDS):
                excerpts.append(excerpt)
        if excerpts:
            break
    return excerpts


def find_stale_assignment(comparison: Comparison) -> str:
    """Return an assignment above a loop that makes the answer right if each pass repeats it."""
    definition = _parse_definition(comparison.answer)
    if definition is None:
        return ""
    namespace = dict(comparison.answer.__globals__)
    assignments = [node for node in ast.walk(definition) if isinstance(node, ast.Assign)]
    loops = [node for node in ast.walk(definition) if isinstance(node, ast.For | ast.While)]
    for loop, assignment in itertools.product(loops, assignments):
        if assignment.lineno < loop.lineno:
            loop.body.insert(0, assignment)
            mutant = _compile_function(definition, comparison.answer, namespace)
            del loop.body[0]
            if mutant and comparison.is_repaired_by(mutant, MUTANT_TIMEOUT_SECONDS):
                return ast.unparse(assignment)
    return ""


def _parse_definition(answer: object) -> ast.FunctionDef | None:
    """Return the syntax tree of `answer`, if it has source and can be edited without harm."""
    if not inspect.isfunction(answer) or answer.__code__.co_freevars:
        return None
    # An edit could write into a list or an array of the notebook.
    outer_values = find_outer_variables(answer).values()
    if not all(callable(v) or inspect.ismodule(v) or isinstance(v, Number) for v in outer_values):
        return None
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(answer.__code__))).body[0]
    except (OSError, SyntaxError):  # it has no source, or is a lambda inside another statement
        return None
    if isinstance(definition, ast.FunctionDef) and definition.name == answer.__name__:
        return definition
    return None


def _iter_edits(definition: ast.FunctionDef, mutator: Mutator) -> Iterator[str]:
    """Apply each edit to `definition` in turn, and yield the code at fault while it is applied."""
    # An edit must not put a list inside itself: `np.array` of that uses memory without limit,
    # in one call that the timeout cannot stop.
    list_names = _find_mutated_names(definition)
    for parent, container, key in _list_positions(definition):
        node = container[key]
        replacements = [
            each
            for each in mutator(node)
            if not (isinstance(each, ast.Name) and each.id in list_names)
        ]
        if not replacements:
            continue
        # A lone name or number says little, so show the expression around it.
        is_leaf = isinstance(node, ast.Name | ast.Constant | ast.Attribute)
        source = ast.unparse(parent if is_leaf else node).partition("\n")[0]
        excerpt = textwrap.shorten(source, MAX_EXCERPT_LENGTH, placeholder=" …")
        for replacement in replacements:
            container[key] = replacement
            yield excerpt
        container[key] = node


def _find_mutated_names(tree: ast.AST) -> set[str]:
    """Return the variables that may be changed in place: by index, by a method, or by `+=`."""
    targets: list[ast.expr] = []
    for node in ast.walk(tree):
        match node:
            case (
                ast.Subscript(ctx=ast.Store()) | ast.Attribute(attr="append" | "extend" | "insert")
            ):
                targets.append(node.value)
            case ast.AugAssign(value=ast.List() | ast.ListComp() | ast.Tuple()):
                targets.append(node.target)
    return {name for target in targets for name in _find_names(target)}


def _find_names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def find_constant_loop_condition(answer: object) -> str:
    """Return the condition of a `while` whose body changes none of its variables, or ""."""
    definition = _parse_definition(answer)
    for loop in ast.walk(definition) if definition else []:
        if not isinstance(loop, ast.While):
            continue
        nodes = [node for statement in loop.body for node in ast.walk(statement)]
        if any(isinstance(node, ast.Break | ast.Return) for node in nodes):
            continue
        assigned = {
            n.id for n in ast.walk(loop) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        if not _find_names(loop.test) & (assigned | _find_mutated_names(loop)):
            return ast.unparse(loop.test)
    return ""


def _list_positions(definition: ast.FunctionDef) -> list[Position]:
    """Return the position of every node of the body, the innermost first."""
    body = definition.body
    positions: list[Position] = [(definition, body, index) for index in range(len(body))]
    for _, container, key in positions:  # the list grows as children are found
        node = container[key]
        for name, value in ast.iter_fields(node):
            if isinstance(value, ast.AST):
                positions.append((node, vars(node), name))
            elif isinstance(value, list):
                indices = [i for i, item in enumerate(value) if isinstance(item, ast.AST)]
                positions += [(node, value, index) for index in indices]
    return positions[::-1]


def _compile_function(
    definition: ast.FunctionDef, original: FunctionType, namespace: dict[str, object]
) -> FunctionType | None:
    """Return `definition` as a function with the defaults of `original`, if it is valid."""
    try:
        module = compile(ast.fix_missing_locations(ast.Module([definition], [])), "edit", "exec")
    except (SyntaxError, ValueError, TypeError):
        return None
    codes = [each for each in module.co_consts if isinstance(each, CodeType)]
    (code,) = [each for each in codes if each.co_name == definition.name]
    return FunctionType(code, namespace, argdefs=original.__defaults__)
