"""Small edits to a function's syntax tree, of the kinds that undo a typical mistake."""

import ast
import copy
from collections.abc import Iterator

BINARY_OPERATORS: dict[type[ast.operator], list[type[ast.operator]]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
SIMILAR_NAMES = [
    {"mean", "sum", "median", "max", "min"},
    {"std", "var"},
    {"argmin", "argmax", "nanargmin"},
    {"zeros", "ones"},
    {"zeros_like", "ones_like"},
    {"sin", "cos"},
    {"abs", "square", "sqrt"},
    {"all", "any"},
    {"floor", "ceil"},
]
REDUCTIONS = {"mean", "sum", "median", "max", "min", "std", "var"}
# What a finished value often lacks. `_` stands for the value.
WRAPPERS = [
    "-_",
    "abs(_)",
    "_ ** 2",
    "_ ** 0.5",
    "2 * _",
    "_ / 2",
    "_ + 1",
    "_ - 1",
    "_.T",
    "_[1:]",
]
_WRAPPER_TREES = [ast.parse(wrapper, mode="eval").body for wrapper in WRAPPERS]


def _replace_fields[Node: ast.AST](node: Node, **fields: object) -> Node:
    edited = copy.copy(node)
    vars(edited).update(fields)
    return edited


def _list_similar_names(name: str) -> list[str]:
    return sorted(other for group in SIMILAR_NAMES if name in group for other in group - {name})


def iter_replacements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield `node` with another operator, constant, function, argument order or indentation."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        for operator in BINARY_OPERATORS.get(type(node.op), []):
            yield _replace_fields(node, op=operator())
    match node:
        case ast.BinOp():
            yield from _iter_operand_edits(node)
        case ast.AugAssign(target=target, value=value):
            yield ast.Assign([target], value)
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            yield from (ast.AugAssign(target, each, value) for each in (ast.Add(), ast.Sub()))
        case ast.Compare(ops=[_]):
            yield from (_replace_fields(node, ops=[operator()]) for operator in COMPARISONS)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool() as flag):
            yield ast.Constant(not flag)
        case ast.Constant(value=int() | float() as number):
            yield from (ast.Constant(number + step) for step in (1, -1))
        case ast.Attribute(value=value, attr=name, ctx=ast.Load()):
            yield from [value] if name == "T" else []
            yield from (_replace_fields(node, attr=other) for other in _list_similar_names(name))
        case ast.Subscript(value=value, ctx=ast.Load()):
            yield value
        case ast.Call():
            yield from _iter_call_edits(node)
        case ast.For(body=[*body, last]) | ast.While(body=[*body, last]) if body:
            # Move the last statement out of the loop. `if True` holds the two as one node.
            yield ast.If(ast.Constant(True), [_replace_fields(node, body=body), last], [])


def _iter_operand_edits(node: ast.BinOp) -> Iterator[ast.AST]:
    """Yield `node` with an operand dropped or exchanged, or with its parentheses moved."""
    left, right = node.left, node.right
    yield from (left, right)
    if isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        yield _replace_fields(node, left=right, right=left)
    if isinstance(node.op, ast.Mult) and isinstance(right, ast.Constant) and right.value == 2:
        yield _replace_fields(node, op=ast.Pow())
    if isinstance(left, ast.BinOp):
        yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, right))
    if isinstance(right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right)


def _iter_call_edits(node: ast.Call) -> Iterator[ast.AST]:
    """Yield `node` without the call, with one argument less, or with two exchanged or an axis."""
    arguments, keywords = node.args, node.keywords
    yield from arguments[:1]
    for i in range(len(arguments)):
        yield _replace_fields(node, args=arguments[:i] + arguments[i + 1 :])
    for i in range(len(keywords)):
        yield _replace_fields(node, keywords=keywords[:i] + keywords[i + 1 :])
    if len(arguments) > 1:
        yield _replace_fields(node, args=[arguments[1], arguments[0], *arguments[2:]])
    if isinstance(node.func, ast.Name):
        for name in _list_similar_names(node.func.id):
            yield _replace_fields(node, func=ast.Name(name, ast.Load()))
    if isinstance(node.func, ast.Attribute):
        yield node.func.value
        if node.func.attr in REDUCTIONS and not keywords:
            yield _replace_fields(node, keywords=[ast.keyword("axis", ast.Constant(0))])


def iter_renamings(node: ast.AST, variable_names: list[str]) -> Iterator[ast.AST]:
    """Yield each other variable, if `node` reads one."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in variable_names:
        yield from (ast.Name(name, ast.Load()) for name in variable_names if name != node.id)


def iter_wrappings(node: ast.AST) -> Iterator[ast.AST]:
    """Yield `node` inside each of WRAPPERS, if it is a computed value."""
    if not isinstance(node, ast.BinOp | ast.Call):
        return
    for wrapper in _WRAPPER_TREES:
        fields: dict[str, object] = {}
        for name, child in ast.iter_fields(wrapper):
            if isinstance(child, ast.Name) and child.id == "_":
                fields[name] = node
            elif name == "args":
                fields[name] = [node]
        yield _replace_fields(wrapper, **fields)
