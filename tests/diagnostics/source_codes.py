"""Every code that the compiler's source can report."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

import rulewright


def _names_taken(node):
    if isinstance(node, ast.FunctionDef):
        return [argument.arg for argument in node.args.args if argument.arg != "self"]
    if not isinstance(node, ast.ClassDef):
        return []
    for part in node.body:
        if isinstance(part, ast.FunctionDef) and part.name == "__init__":
            return _names_taken(part)
    return [part.target.id for part in node.body if isinstance(part, ast.AnnAssign)]


def _texts(node):
    if isinstance(node, ast.IfExp):
        return _texts(node.body) | _texts(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and node.value else set()


@cache
def codes_in_source():
    """Each text that is given to a parameter, a field or a variable called `code`."""
    files = Path(rulewright.__file__).parent.rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    positions = defaultdict(set)
    for node in nodes:
        if "code" in (names := _names_taken(node)):
            positions[node.name].add(names.index("code"))
    given = []
    for node in nodes:
        if isinstance(node, ast.Call):
            called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            given += [node.args[at] for at in positions[called] if at < len(node.args)]
        elif isinstance(node, ast.keyword) and node.arg == "code":
            given.append(node.value)
        elif isinstance(node, ast.Assign):
            names, values = (
                getattr(side, "elts", [side]) for side in (node.targets[0], node.value)
            )
            given += [v for n, v in zip(names, values, strict=False) if ast.unparse(n) == "code"]
    return {text for node in given for text in _texts(node)}
