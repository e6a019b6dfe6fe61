"""Repairs for a slip of the pen: one comparison, bound, index, name or line that is a little off."""

import ast
import difflib
import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from turnback.debug.causes.repairs import Repair, executed
from turnback.debug.finding import Cause
from turnback.debug.program.recording import Recording
from turnback.debug.program.source import Definition, Function, Node, Patch, Source, last_line

Edit = tuple[float, Node, str]
"""How far-fetched it is, what to replace, and with what."""

NEAR = {"<": ["<="], "<=": ["<"], ">": [">="], ">=": [">"], "is": ["=="], "is not": ["!="], "/": ["//"]}
FAR = {
    "<": [">", ">=", "!="], "<=": [">=", ">", "=="], ">": ["<", "<=", "==", "!="], ">=": ["<=", "<", "=="],
    "==": ["!=", ">=", "<="], "!=": ["==", "<", ">"], "in": ["not in"], "not in": ["in"], "is": ["is not"],
    "is not": ["is"], "+": ["-", "*"], "-": ["+"], "*": ["+", "**"], "//": ["%"], "%": ["//"], "<<": [">>"],
    ">>": ["<<"], "|": ["&"], "&": ["|"], "and": ["or"], "or": ["and"],
}  # fmt: skip
TWINS = {"any": "all", "all": "any", "min": "max", "max": "min", "append": "extend", "extend": "append"}


def slips(recording: Recording, suspects: Sequence[int | None]) -> list[Repair]:
    """The likeliest first: by the kind of slip, and then by whether its line is under suspicion."""
    source = recording.source
    found: list[tuple[float, Repair]] = []
    for function, node in executed(recording):
        if function is None and not isinstance(
            next(source.around(node), node), ast.Assign | ast.AnnAssign | ast.Expr
        ):
            continue
        for cost, part, code in _Editor(recording, function).edits(node):
            old = source.text_of(part)
            explanation = (
                f"Line {part.lineno} has `{_brief(old)}`; with `{_brief(code)}` there, every answer is right."
            )
            found.append(
                (cost, Repair(Cause("unknown", explanation, part.lineno), [source.replacing(part, code)]))
            )
        if function and isinstance(node, ast.stmt) and source.indent(node) is not None:
            for cost, advice, patches in _moves(source, node):
                explanation = f"Line {node.lineno} {advice}, every answer is right."
                found.append((cost, Repair(Cause("unknown", explanation, node.lineno), patches)))
    found.sort(key=lambda pair: pair[0] - 0.5 * (pair[1].cause.line in suspects))
    return [repair for _, repair in found]


def _brief(code: str) -> str:
    return " ".join(code.split())


class _Editor:
    def __init__(self, recording: Recording, function: Function | None) -> None:
        self.source, self.function, self.text = recording.source, function, recording.source.text_of
        self.constants = recording.run.case.exercise.constants
        self.types = recording.types_in(function)

    def edits(self, node: Node) -> Iterator[Edit]:
        if isinstance(node, ast.stmt):
            yield from self._statements(node)
        elif not self._is_shown(node):
            yield from itertools.chain(
                self._operators(node), self._numbers(node), self._forms(node), self._names(node)
            )

    def _is_shown(self, node: ast.AST) -> bool:
        """Whether it is part of a message, or of a table too large to be anything but an input."""
        while isinstance(node := self.source.parents[node], ast.expr):
            is_table = (
                isinstance(node, ast.List)
                and len(node.elts) > 8
                and isinstance(node.elts[0], ast.List | ast.Constant)
            )
            if isinstance(node, ast.JoinedStr) or (is_table and not self.constants):
                return True
        return False

    def _operators(self, node: ast.expr) -> Iterator[Edit]:
        match node:
            case ast.Compare(left=left, comparators=rest):
                parts = [left, *rest]
            case ast.BinOp(left=left, right=right):
                parts = [left, right]
            case ast.BoolOp(values=parts):
                for part in parts:
                    kept = (self._bracketed(other) for other in parts if other is not part)
                    yield 5, node, (" or " if isinstance(node.op, ast.Or) else " and ").join(kept)
            case _:
                return
        start, end = self.source.span(node)
        for first, second in itertools.pairwise(parts):
            low, high = self.source.span(first)[1], self.source.span(second)[0]
            gap = self.source.between(low, high)
            sign = gap.strip("() \t\n\\")
            for cost, table in ((0, NEAR), (2, FAR)):
                for other in table.get(sign, ()):
                    yield (
                        cost,
                        node,
                        self.source.between(start, low)
                        + gap.replace(sign, other)
                        + self.source.between(high, end),
                    )

    def _bracketed(self, node: ast.expr) -> str:
        is_loose = isinstance(node, ast.BoolOp | ast.IfExp | ast.NamedExpr)
        return f"({self.text(node)})" if is_loose else self.text(node)

    def _is_number(self, node: ast.AST) -> bool:
        match node:
            case ast.Constant(value=value):
                return type(value) is int
            case ast.BinOp(left=left, right=right):
                return self._is_number(left) and self._is_number(right)
            case ast.Call(func=ast.Name(id=name)):
                return name in ("len", "abs", "min", "max", "int", "sum")
            case ast.Name() | ast.Attribute():
                return self.types.get(ast.unparse(node), int) is int and isinstance(node.ctx, ast.Load)
            case ast.UnaryOp(op=ast.USub()) | ast.Call(func=ast.Attribute(attr="count")):
                return True
        return isinstance(node, ast.Subscript) and isinstance(self.source.parents[node], ast.BinOp)

    def _numbers(self, node: ast.expr) -> Iterator[Edit]:
        """One more, one less, twice as much."""
        parent, text = self.source.parents[node], self.text(node)
        is_head = node in (getattr(parent, "func", None), getattr(parent, "value", None)) and isinstance(
            parent, ast.Call | ast.Attribute | ast.Subscript
        )
        if is_head or not self._is_number(node):
            return
        is_size = isinstance(parent, ast.BinOp) and isinstance(parent.left, ast.List)
        match node:
            case ast.Constant(value=int(value)):
                yield from (
                    (
                        1 + 2 * (value + step < 0 or isinstance(parent, ast.BinOp | ast.List | ast.Tuple)),
                        node,
                        str(value + step),
                    )
                    for step in (1, -1)
                )
                if isinstance(parent, ast.List | ast.Tuple) and value:
                    yield 3, node, str(-value)
                return
            case ast.UnaryOp(operand=operand):
                yield 3, node, self.text(operand)
                return
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub(), right=ast.Constant(value=1)):
                yield 0.5, node, self.text(left)
            case _ if is_size or not isinstance(parent, ast.BinOp):
                cost = 2 if isinstance(parent, ast.Subscript | ast.Compare | ast.Assign) else 1
                yield from (
                    (cost, node, f"({text} {step})" if is_size else f"{text} {step}")
                    for step in ("+ 1", "- 1")
                )
        if is_size or isinstance(parent, ast.Compare):
            base = self.text(node.left) if isinstance(node, ast.BinOp) else text
            yield (
                1 if is_size else 3,
                node,
                f"2 * {base}" if isinstance(node, ast.BinOp) or not is_size else f"(2 * {base})",
            )
            yield 4, node, f"{base} * {base}"
        if isinstance(node, ast.BinOp):
            first, second = self.text(node.left), self.text(node.right)
            yield from ((4, node, part) for part in (first, second))
            if isinstance(node.op, ast.FloorDiv):
                yield 1, node, f"{text} * {second}"
            if isinstance(node.op, ast.Sub):
                yield 3, node, f"{second} - {first}"
                yield 1 + 2 * (not isinstance(parent, ast.Compare)), node, f"abs({text})"

    def _forms(self, node: ast.expr) -> Iterator[Edit]:
        parent, text = self.source.parents[node], self.text(node)
        if getattr(parent, "test", None) is node and not isinstance(node, ast.Compare | ast.UnaryOp):
            yield 3, node, f"not {self._bracketed(node)}"
        if (
            isinstance(node, ast.Compare)
            and isinstance(node.left, ast.Name)
            and not isinstance(parent, ast.UnaryOp)
        ):
            rest = text.removeprefix(node.left.id)
            for name in (name for name in self._like(int) if name not in re.findall(r"\w+", text)):
                for word in ("and", "or"):
                    code = f"{text} {word} {name}{rest}"
                    is_mixed = isinstance(parent, ast.BoolOp) and type(parent.op).__name__.lower() != word
                    yield 6, node, f"({code})" if is_mixed else code
        match node:
            case ast.Constant(value=bool(value)):
                yield 2, node, str(not value)
            case ast.Constant(value=str(value)):
                near = difflib.get_close_matches(value, self.constants, 2, 0.5)
                yield from ((1, node, f'"{other}"') for other in near if value not in self.constants)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                yield 3, node, self._bracketed(operand)
            case ast.Subscript(value=ast.Subscript(value=table, slice=row), slice=column):
                yield 3, node, f"{self.text(table)}[{self.text(column)}][{self.text(row)}]"
            case ast.Call(func=ast.Name(id="input")):
                yield 0, node, f"int({text})"
            case ast.Call(func=ast.Name(id="range"), args=[stop]):
                yield from ((2, stop, f"len({name})") for name in self._like(list))
                yield from (
                    (3, node, f"range({start}, {self.text(stop)})") for start in ("1", *self._like(int))
                )
            case ast.Call(func=ast.Name(id="range"), args=[_, stop]):
                yield 2, node, f"range({self.text(stop)})"
            case ast.Call(func=ast.Attribute(attr="pop") as method, args=[_]):
                yield 2, node, f"{self.text(method)}()"
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in TWINS:
                yield 3, node, re.sub(f"{name}$", TWINS[name], text)
        parts = node.args if isinstance(node, ast.Call) else node.elts if isinstance(node, ast.Tuple) else []
        start, end = self.source.span(node)
        for first, second in itertools.pairwise(parts):
            (a, b), (c, d) = self.source.span(first), self.source.span(second)
            pieces = ((start, a), (c, d), (b, c), (a, b), (d, end))
            yield 4, node, "".join(self.source.between(*piece) for piece in pieces)

    def _like(self, kind: type | None) -> list[str]:
        """The function's variables of one type."""
        names = [*self.function.parameters, *self.function.names] if self.function else []
        return [
            name
            for name in dict.fromkeys(names)
            if self.types.get(name, int if "." not in name else None) is kind and name != "self"
        ]

    def _names(self, node: ast.expr) -> Iterator[Edit]:
        """Another variable. The wrong one is most often passed on to the next call."""
        parent, text = self.source.parents[node], self.text(node)
        if (
            isinstance(node, ast.Constant)
            and type(node.value) is int
            and isinstance(parent, ast.Call | ast.Compare)
        ):
            yield from ((4, node, name) for name in self._like(int))
        is_named = isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
        if (
            is_named
            and not self._is_only_use(node)
            and getattr(parent, "func", None) is not node
            and not (isinstance(parent, ast.Attribute) and text not in self.types)
        ):
            call = self.source.parents[parent] if isinstance(parent, ast.BinOp) else parent
            is_passed = isinstance(call, ast.Call) and self.source.targets(call.func, self.function)
            yield from (
                (2 if is_passed else 4, node, name)
                for name in self._like(self.types.get(text, int))
                if name != text and not (is_passed and {name, text} <= self._passed_on)
            )
            if is_passed and self.types.get(text) in (list, set, dict):
                yield 5, node, f"{text}.copy()"

    @cached_property
    def _passed_on(self) -> set[str]:
        """The parameters that every call hands on unchanged: the inputs of the search."""
        sites = self.source.recursive_calls(self.function) if self.function else []
        names = enumerate(self.function.parameters) if self.function and sites else ()
        return {
            name
            for at, name in names
            if all([*map(self.text, site.args[at : at + 1])] == [name] for site in sites)
        }

    def _is_only_use(self, node: ast.expr) -> bool:
        """A repair that makes the search ignore one of its inputs turns it into another exercise."""
        if not self.function or self.text(node) not in self.function.parameters:
            return False
        passed = {part for site in self.source.recursive_calls(self.function) for part in site.args}
        uses = [
            other for other in ast.walk(self.function.node) if getattr(other, "id", None) == self.text(node)
        ]
        return [use for use in uses if use not in passed] == [node]

    def _statements(self, node: ast.stmt) -> Iterator[Edit]:
        match node:
            case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
                yield 0, node, f"{self.text(left)} = {self.text(right)}"
            case ast.Expr(value=ast.Attribute()):
                yield 0, node, f"{self.text(node)}()"
            case ast.AugAssign(target=target, value=value):
                yield from (
                    (3, node, f"{self.text(target)} {sign} {self.text(value)}") for sign in ("=", "+=", "-=")
                )
            case ast.Assign(targets=[target], value=value) if self.function and self._is_number(value):
                yield 4, node, f"{self.text(target)} += {self.text(value)}"
            case ast.Continue():
                yield 3, node, "break"
            case ast.Break():
                yield 3, node, "continue"


def _moves(source: Source, node: ast.stmt) -> Iterator[tuple[int, str, list[Patch]]]:
    """A statement that is indented wrongly, comes too soon, or should not be there."""
    block, parent = source.block_of(node), source.parents[node]
    index, first, last = block.index(node), node.lineno, last_line(node)
    if source.text_of(node).startswith("elif"):
        return
    if index and node is block[-1] and isinstance(parent, ast.stmt) and not isinstance(parent, Definition):
        lines = source.moved(first, last, node, parent)
        yield 3, "is indented too far; one level further out", [source.replacing_lines(first, last, lines)]
    if (
        index
        and (inner := getattr(block[index - 1], "body", None))
        and not isinstance(block[index - 1], Definition)
    ):
        lines = source.moved(first, last, node, inner[-1])
        yield (
            3,
            "is not indented far enough; one level further in",
            [source.replacing_lines(first, last, lines)],
        )
    if index + 1 < len(block) and (later := block[index + 1]).lineno > last:
        lines = [*source.lines[last : last_line(later)], *source.lines[first - 1 : last]]
        yield (
            5,
            f"comes too soon; after line {last_line(later)}",
            [source.replacing_lines(first, last_line(later), lines)],
        )
    if not isinstance(node, ast.For | ast.While | ast.Pass):
        yield 6, "should not be there; without it", [source.removing(node)]
