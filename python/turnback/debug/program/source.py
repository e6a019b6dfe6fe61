"""The learner's file as a syntax tree: its functions, which of them search, and patched copies of it.

The tree says where to look and what to try. Verdicts come from running the program.
"""

import ast
import difflib
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import NamedTuple

Definition = ast.FunctionDef | ast.AsyncFunctionDef
Loop = ast.For | ast.While
Node = ast.stmt | ast.expr
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

CONTAINER_METHODS = {*dir(list), *dir(set), *dir(dict)}


class Patch(NamedTuple):
    """New text for a range of the file's bytes."""

    start: int
    end: int
    text: str


@dataclass(eq=False)
class Function:
    node: Definition
    outer: "Function | None"
    owner: str | None
    """The class of a method."""
    callees: "set[Function]" = field(default_factory=set)

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @cached_property
    def parameters(self) -> list[str]:
        """The positional parameters, less `self`."""
        names = [argument.arg for argument in self.node.args.posonlyargs + self.node.args.args]
        is_static = any(ast.unparse(decorator) == "staticmethod" for decorator in self.node.decorator_list)
        return names[1:] if self.owner and not is_static else names

    @property
    def required(self) -> int:
        return len(self.parameters) - len(self.node.args.defaults)

    @cached_property
    def nodes(self) -> list[Node]:
        return list(own_nodes(self.node))

    @cached_property
    def names(self) -> list[str]:
        """The names and attributes that it mentions, other than to call them."""
        called = [node.func for node in self.nodes if isinstance(node, ast.Call)]
        named = (
            node for node in self.nodes if isinstance(node, ast.Name | ast.Attribute) and node not in called
        )
        return list(dict.fromkeys(map(ast.unparse, named)))

    @cached_property
    def reach(self) -> "set[Function]":
        """The functions that it may call, directly or not."""
        reached: set[Function] = set()
        pending = [self]
        while pending:
            found = pending.pop().callees - reached
            reached |= found
            pending += found
        return reached

    @property
    def is_recursive(self) -> bool:
        return self in self.reach

    @cached_property
    def has_loop(self) -> bool:
        return any(isinstance(node, Loop | Comprehension) for node in self.nodes)

    @cached_property
    def for_loops(self) -> list[ast.For]:
        return [node for node in self.nodes if isinstance(node, ast.For)]

    @cached_property
    def gives_value(self) -> bool:
        return any(isinstance(node, ast.Return) and node.value for node in self.nodes) or bool(
            self.yield_lines
        )

    @cached_property
    def yield_lines(self) -> set[int]:
        return {node.lineno for node in self.nodes if isinstance(node, ast.Yield | ast.YieldFrom)}


class Source:
    def __init__(self, text: str, path: str) -> None:
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")
        self.path = path
        self.lines = self.text.split("\n")
        self._bytes = self.text.encode()
        self._starts = [0, 0, *itertools.accumulate(len(line.encode()) + 1 for line in self.lines)]
        self.tree = ast.parse(self.text, path)
        compile(
            self.tree, path, "exec", dont_inherit=True
        )  # Finds what the parser lets pass: a stray `return`.
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self.functions: list[Function] = []
        self._collect(self.tree, None, None)
        for function in self.functions:
            for node in function.nodes:
                function.callees.update(self.targets(node, function))
        self._recursive_calls: dict[Function, list[ast.Call]] = {}
        self.words = {"self", *re.findall(r"\w+", self.text)}
        """Its own names are among these, but not all that `import *` brings."""
        self.top_level = list(own_nodes(self.tree))
        nodes = list(ast.walk(self.tree))
        self.while_lines = {node.lineno for node in nodes if isinstance(node, ast.While)}
        self.mentioned = _mentioned(nodes)
        """Its constants and the modules that it imports, in the order of a walk."""
        self.test_lines = {node.test.lineno for node in nodes if isinstance(node, ast.If)}

    def _collect(self, node: ast.AST, outer: Function | None, owner: str | None) -> None:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, Definition):
                self.functions.append(Function(child, outer, owner))
                self._collect(child, self.functions[-1], None)
            else:
                self._collect(child, outer, child.name if isinstance(child, ast.ClassDef) else owner)

    def function_of(self, code: CodeType) -> Function | None:
        """The nearest of that name, since a repair may have moved it by a line or two."""
        named = (function for function in self.functions if function.name == code.co_name)
        return min(named, key=lambda function: abs(function.node.lineno - code.co_firstlineno), default=None)

    def targets(self, node: ast.AST, inside: Function | None) -> list[Function]:
        """The file's own functions to which a name or an attribute may refer."""
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            # In a method named `add`, `self.seen.add(x)` is no recursion.
            if node.attr in CONTAINER_METHODS and not isinstance(node.value, ast.Name | ast.Call):
                return []
            found = [f for f in self.functions if f.owner and f.name == node.attr]
            while inside and inside.outer:
                inside = inside.outer
            is_own = inside and ast.unparse(node.value) == "self"
            return [f for f in found if is_own and inside and f.owner == inside.owner] or found
        if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)):
            return []
        while True:
            wanted = (node.id, f"{node.id}.__init__")
            found = [f for f in self.functions if f.outer is inside and f.full_name in wanted]
            if found or inside is None:
                return found[-1:]
            inside = inside.outer

    @cached_property
    def cores(self) -> set[Function]:
        """The functions that search: the recursive ones, and attempts of their own that loop."""
        recursive = {f for f in self.functions if f.is_recursive}
        names = {f.name for f in self.functions if f.reach & recursive} - {"__init__"}
        used = {callee for f in self.functions for callee in f.callees}
        used.update(callee for node in self.top_level for callee in self.targets(node, None))
        loops = {f for f in self.functions if f.has_loop and not f.reach & recursive}
        is_attempt = {
            f: f.name in names or (f not in used and f.gives_value and bool(f.required)) for f in loops
        }
        return recursive | {f for f in loops if is_attempt[f] or not recursive}

    def searches(self, function: Function) -> bool:
        return function in self.cores or bool(function.reach & self.cores)

    def calls(self, inside: Function | None, wanted: Callable[[Function], bool]) -> list[ast.Call]:
        """The calls of wanted functions in one function, or at the top level."""
        return [
            node
            for node in (inside.nodes if inside else self.top_level)
            if isinstance(node, ast.Call) and any(map(wanted, self.targets(node.func, inside)))
        ]

    def recursive_calls(self, function: Function) -> list[ast.Call]:
        if function not in self._recursive_calls:
            self._recursive_calls[function] = self.calls(function, lambda callee: function in callee.reach)
        return self._recursive_calls[function]

    def around(self, node: ast.AST) -> Iterator[ast.stmt]:
        """The statements that hold a node, from the innermost out to its function."""
        while (parent := self.parents.get(node)) is not None:
            if isinstance(parent, ast.stmt):
                yield parent
            if isinstance(parent, Definition):
                return
            node = parent

    def loop_around(self, node: ast.AST) -> Loop | None:
        return next((statement for statement in self.around(node) if isinstance(statement, Loop)), None)

    def choice_loops(self, function: Function) -> list[Loop]:
        """The innermost loop around each recursive call."""
        return list(dict.fromkeys(filter(None, map(self.loop_around, self.recursive_calls(function)))))

    @cached_property
    def traces(self) -> list[ast.Call]:
        """Prints that seem to tell of the search's steps: they have words, and stand in no base case."""
        return [
            node
            for function in self.functions
            if function.is_recursive
            for node in function.nodes
            if isinstance(node, ast.Call)
            and re.match(r"""print\(.*["'].*[A-Za-z]{2}.*["']""", ast.unparse(node))
            if self.loop_around(node) in self.choice_loops(function) or len([*self.around(node)]) == 2
        ]

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        """The list of statements that holds this one."""
        fields = ast.iter_fields(self.parents[statement])
        return next(value for _, value in fields if isinstance(value, list) and statement in value)

    def constructor(self, method: Function) -> Function | None:
        return next((f for f in self.functions if f.full_name == f"{method.owner}.__init__"), None)

    def span(self, node: Node) -> tuple[int, int]:
        return self._starts[node.lineno] + node.col_offset, self._starts[last_line(node)] + (
            node.end_col_offset or 0
        )

    def text_of(self, node: Node) -> str:
        return self.between(*self.span(node))

    def between(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()

    def indent(self, statement: ast.stmt) -> str | None:
        """The blanks before a statement, unless it shares its line."""
        before = self.between(self._starts[statement.lineno], self.span(statement)[0])
        return None if before.strip() else before

    def replacing(self, node: Node, code: str) -> Patch:
        """Later lines of the code are indented like the node's own line."""
        line = self.lines[node.lineno - 1]
        return Patch(*self.span(node), code.replace("\n", "\n" + line[: len(line) - len(line.lstrip())]))

    def after(self, statement: ast.stmt, code: str) -> Patch:
        if (indent := self.indent(statement)) is None:
            end = self.span(statement)[1]
            return Patch(end, end, "; " + code.replace("\n", "; "))
        end = self._starts[last_line(statement) + 1] - 1
        return Patch(end, end, f"\n{code}".replace("\n", "\n" + indent))

    def before(self, statement: ast.stmt, code: str) -> Patch:
        start, indent = self.span(statement)[0], self.indent(statement)
        if decorators := getattr(statement, "decorator_list", None):
            start = self.start_of(decorators[0].lineno)
        return Patch(start, start, f"{code}\n".replace("\n", "; " if indent is None else "\n" + indent))

    def replacing_lines(self, first: int, last: int, lines: Iterable[str]) -> Patch:
        return Patch(self._starts[first], self._starts[last + 1] - 1, "\n".join(lines))

    def start_of(self, line: int) -> int:
        """Where the text of a line begins, after its indentation."""
        text = self.lines[line - 1]
        return self._starts[line] + len(text) - len(text.lstrip(" \t"))

    @cached_property
    def tab(self) -> str:
        """One level of indentation, as the author writes it."""
        indents = (self.indent(function.node.body[0]) for function in self.functions)
        return min(filter(None, indents), key=len, default="    ")

    def moved(self, first: int, last: int, old: ast.stmt, new: ast.stmt) -> list[str]:
        """Some lines that are indented like one statement, indented like another."""
        before, after = self.indent(old) or "", self.indent(new) or ""
        return [line and after + line.removeprefix(before) for line in self.lines[first - 1 : last]]

    def removing(self, statement: ast.stmt) -> Patch:
        block = self.block_of(statement)
        if sum(other.lineno == statement.lineno for other in block) > 1 or len(block) == 1:
            return self.replacing(statement, "pass")
        return Patch(self._starts[statement.lineno] - 1, self._starts[last_line(statement) + 1] - 1, "")

    def without(self, statement: ast.stmt) -> Patch:
        """Blanks a statement out, and keeps the place of every other byte."""
        start, end = self.span(statement)
        if decorators := getattr(statement, "decorator_list", None):
            start = self._starts[decorators[0].lineno] + statement.col_offset
        blank = "\n".join(" " * len(line) for line in self._bytes[start:end].split(b"\n"))
        return Patch(start, end, "0" + blank[1:])

    def patched(self, patches: Iterable[Patch]) -> str:
        parts, position = [], 0
        for start, end, text in sorted(patches, key=lambda patch: patch[:2]):
            if start < position:
                raise SyntaxError("the patches overlap")
            parts += [self.between(position, start), text]
            position = end
        return "".join(parts) + self._bytes[position:].decode()

    def diff(self, patches: Iterable[Patch]) -> str:
        """The patches, as `patch` reads them."""
        old, new = (
            re.findall(".*\n|.+", text.replace("\n", self.newline))
            for text in (self.text, self.patched(patches))
        )
        lines = difflib.unified_diff(old, new, self.path, self.path)
        return "".join(
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
        )

    def attempts(self) -> "list[Source]":
        """A copy for each time that the file defines its functions again, with the others blanked out."""
        versions: dict[tuple[ast.AST, str], list[ast.stmt]] = {}
        scopes: list[ast.Module | ast.ClassDef] = [n for n in self.tree.body if isinstance(n, ast.ClassDef)]
        scopes.append(self.tree)
        for scope in scopes:
            for node in scope.body:
                is_accessor = "etter" in "".join(map(ast.unparse, getattr(node, "decorator_list", ())))
                if isinstance(node, Definition | ast.ClassDef) and not is_accessor:
                    versions.setdefault((scope, node.name), []).append(node)
        repeated = [nodes for nodes in versions.values() if len(nodes) > 1]
        if not repeated:
            return [self]
        most, texts = max(repeated, key=len), []
        for number, ending in enumerate([*(node.lineno for node in most[1:]), len(self.lines) + 1]):
            others = []
            for nodes in repeated:
                earlier = [node for node in nodes if node.lineno < ending] or nodes[:1]
                others += [
                    node
                    for node in nodes
                    if node is not (nodes[number] if len(nodes) == len(most) else earlier[-1])
                ]
            texts.append(
                self.patched(self.without(node) for node in others if self.parents[node] not in others)
            )
        return [Source(text, self.path) for text in dict.fromkeys(texts)]


def _mentioned(nodes: Iterable[ast.AST]) -> dict[object, None]:
    found: dict[object, None] = {}
    for node in nodes:
        match node:
            case ast.Constant(value=name) | ast.alias(name=name) | ast.ImportFrom(module=name):
                found[name] = None
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=1)):
                found[-1] = None
    return found


def own_nodes(node: ast.AST) -> Iterator[Node]:
    """The nodes below this one in reading order, less those of functions defined there."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Definition):
            if isinstance(child, Node):
                yield child
            yield from own_nodes(child)


def last_line(node: Node) -> int:
    return node.end_lineno or node.lineno


def is_preamble(node: ast.stmt) -> bool:
    """Whether it is a docstring or an import from `__future__`, before which nothing may stand."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or (isinstance(node, ast.ImportFrom) and node.module == "__future__")
