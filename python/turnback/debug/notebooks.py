"""The text of a program that lives in a notebook: in its file, or in a running one."""

import ast
import inspect
import json
import linecache
import re
import textwrap
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

from turnback.debug.finding import UsageError


def code_of(notebook: str) -> str:
    """The code cells of an `.ipynb` file, one after another. What only IPython can read is left out."""
    try:
        cells = [
            "".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise UsageError(f"the file is no Jupyter notebook of format 4 ({error})") from None
    return "\n".join(_plain(cell.rstrip("\n")) + "\n" for cell in cells)


def _plain(cell: str) -> str:
    if re.match(r"\s*%%(?!time|capture|prun|writefile)", cell):
        return re.sub(r"(?m)^", "# ", cell)
    try:
        ast.parse(cell)
    except (SyntaxError, ValueError):
        cell = re.sub(r"(?m)^([ \t]*)%time +", r"\1", cell)
        return re.sub(r"(?m)^([ \t]*)((?:%%?[a-z]|![^=]|\?|pip |[\w.]+\?+$).*)", r"\1pass  # \2", cell)
    return cell


def text_of(program: FunctionType | type) -> str:
    """A function or a class as a file of its own, with the functions, modules and values that it uses."""
    functions = [*_functions(program)]
    if not functions:
        raise UsageError(f"{program!r} is no function or class that was written in Python")
    scope = {**functions[0].__globals__, **inspect.getclosurevars(functions[0]).nonlocals}
    parts: dict[str, str] = {}

    def add(name: str, value: Any) -> None:
        parts[name] = ""
        is_own = any(function.__globals__ is functions[0].__globals__ for function in _functions(value))
        text = _definition(value) if is_own else _statement(name, value)
        for node in ast.walk(ast.parse(text)) if is_own else ():
            if (
                isinstance(node, ast.Name)
                and node.id in scope
                and node.id not in parts
                and node.id not in _locals(value)
            ):
                add(node.id, scope[node.id])
        del parts[name]  # What it uses comes before it.
        parts[name] = (
            text + f"{name} = {value.__name__}\n" * (is_own and name != value.__name__) if is_own else text
        )

    add(program.__name__, program)
    return "\n".join(filter(None, parts.values()))


def _functions(value: Any) -> Iterator[FunctionType]:
    """The function itself, or the methods of a class."""
    for member in vars(value).values() if isinstance(value, type) else [value]:
        function = inspect.unwrap(getattr(member, "__func__", member)) if callable(member) else member
        if isinstance(function, FunctionType) and linecache.getlines(function.__code__.co_filename):
            yield function


def _locals(value: Any) -> tuple[str, ...]:
    code = None if isinstance(value, type) else next(_functions(value)).__code__
    return (*code.co_varnames, *code.co_cellvars) if code else ()


def _definition(value: Any) -> str:
    """`inspect` cannot find a class that was written in a cell, but a method shows which cell it was."""
    code = next(_functions(value)).__code__
    lines = linecache.getlines(code.co_filename)
    for node in ast.walk(ast.parse(_plain("".join(lines)))):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == value.__name__:
            first = min(part.lineno for part in (node, *node.decorator_list))
            if first <= code.co_firstlineno <= (node.end_lineno or 0):
                return textwrap.dedent("".join(lines[first - 1 : node.end_lineno]))
    raise UsageError(f"cannot find the source of {value.__name__}; write it with def or class")


def _statement(name: str, value: Any) -> str:
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}\n"
    if callable(value) and hasattr(value, "__name__"):
        return f"from {value.__module__} import {value.__name__} as {name}\n"
    try:
        ast.literal_eval(repr(value))
    except (SyntaxError, ValueError):
        raise UsageError(
            f"the program uses {name}, which cannot be copied; pass the notebook's file instead"
        ) from None
    return f"{name} = {value!r}\n"
