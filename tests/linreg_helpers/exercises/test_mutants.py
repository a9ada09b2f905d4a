"""Change each lesson's folded solution mechanically, in every small way, and expect it to fail."""

import ast
import copy

import numpy as np
import pandas as pd
import pytest

import linreg_helpers as lh
from linreg_helpers._internal.paths import LESSON_PATHS
from linreg_helpers.checker import comparison, engine, timeout
from tests.support.notebooks import read_exercises

pytestmark = pytest.mark.usefixtures("frozen_garbage_collector")
EXERCISES = read_exercises(*LESSON_PATHS)

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.Gt],
    ast.Gt: [ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
}
SIMILAR_ATTRIBUTES = [
    ["mean", "sum", "median", "max", "min"],
    ["std", "var"],
    ["argmin", "argmax"],
    ["zeros", "ones"],
    ["sin", "cos"],
    ["abs", "square", "sqrt"],
]


def iter_mutations(node, names):
    """Yield each small mutation of an AST node. `names` are the parameters in scope."""

    def replace_fields(**fields):
        mutated_node = copy.copy(node)
        vars(mutated_node).update(fields)
        return mutated_node

    if isinstance(node, ast.BinOp | ast.AugAssign):
        yield from (replace_fields(op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
        if isinstance(node.op, ast.Sub | ast.Div):
            yield replace_fields(left=node.right, right=node.left)
    elif isinstance(node, ast.Compare):
        yield from (replace_fields(ops=[other()]) for other in OPERATORS.get(type(node.ops[0]), []))
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    elif isinstance(node, ast.Attribute):
        if node.attr == "T":
            yield node.value
        for group in SIMILAR_ATTRIBUTES:
            yield from (replace_fields(attr=each) for each in group if node.attr in group)
    elif isinstance(node, ast.Call):
        for i in range(len(node.args)):
            yield replace_fields(args=node.args[:i] + node.args[i + 1 :])
        for i in range(len(node.keywords)):
            yield replace_fields(keywords=node.keywords[:i] + node.keywords[i + 1 :])
        yield from node.args[:1]
        if isinstance(node.func, ast.Attribute):
            yield node.func.value
        if ast.unparse(node.func) == "range" and len(node.args) == 1:
            yield replace_fields(args=[ast.Constant(1), *node.args])
            yield replace_fields(args=[ast.BinOp(node.args[0], ast.Sub(), ast.Constant(1))])
    elif isinstance(node, ast.Subscript):
        yield node.value
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
        yield from (ast.Name(other, ast.Load()) for other in names)
        yield from (ast.parse(node.id + part).body[0].value for part in ("[1:]", "[:-1]"))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        yield ast.Pass()


def generate_mutants(source):
    """Each mutant's source, by the line that it changes."""
    tree = ast.parse(source)
    names = sorted({a.arg for a in ast.walk(tree) if isinstance(a, ast.arg)} - {"self"})
    original, sources = ast.unparse(tree).splitlines(), {}
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            container, keys = (
                (value, range(len(value))) if type(value) is list else (vars(parent), [field])
            )
            for key in keys:
                node = container[key]
                for container[key] in iter_mutations(node, names):
                    lines = ast.unparse(tree).splitlines()
                    for old, new in zip(original, lines, strict=True):
                        if old != new:
                            sources[f"{old.strip()} → {new.strip()}"] = "\n".join(lines)
                container[key] = node
    return sources


def is_passing(exercise_name, source):
    namespace = {"__name__": "notebook", "np": np, "pd": pd, "lh": lh}
    try:
        exec(source, namespace)
        answer = namespace[EXERCISES[exercise_name].answer_variable]
    except Exception:
        return False
    return lh.check(exercise_name, answer).passed


@pytest.mark.parametrize("exercise_name", EXERCISES)
def test_only_equivalent_mutants_survive(exercise_name, monkeypatch, request):
    """`equivalent_mutants/NAME.txt` lists those that do what the solution does, each with why."""
    solution = EXERCISES[exercise_name].solution
    # Only the verdict matters here, and the diagnosis takes most of the time.
    monkeypatch.setattr(engine, "_diagnose_failure", lambda _: lh.Feedback(False, None, ""))
    assert is_passing(exercise_name, solution)
    # Many mutants loop forever. One that does what the solution does needs no longer than it.
    get_elapsed_seconds = timeout.start_cpu_timer()
    is_passing(exercise_name, solution)
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.1 + 3 * get_elapsed_seconds())
    mutants = generate_mutants(solution)
    # Most mutants fail on the fixed probes, which are all that run without a budget.
    with monkeypatch.context() as patch:
        patch.setattr(comparison, "TOTAL_CPU_BUDGET_SECONDS", 0)
        survivors = [line for line in mutants if is_passing(exercise_name, mutants[line])]
    if exercise_name != "bug_6":  # its probes alone must do: the long runs on the rest take 30 s
        survivors = [line for line in survivors if is_passing(exercise_name, mutants[line])]
    allowlist_path = request.path.with_name("equivalent_mutants") / f"{exercise_name}.txt"
    lines = (
        allowlist_path.read_text(encoding="utf-8").splitlines() if allowlist_path.exists() else []
    )
    assert sorted(survivors) == sorted(line for line in lines if not line.startswith("#"))
