"""Small changes to try on a copy of the program, each the cure for one kind of mistake.

A change that makes every answer right is strong evidence for its mistake, whatever the program's style.
The generators here propose freely, at lines that ran; the runs decide.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turnback.debug.finding import Cause, Kind
from turnback.debug.program.recording import Recording
from turnback.debug.program.source import Function, Node, Patch, Source, is_preamble, last_line
from turnback.debug.values import SCALARS


@dataclass(frozen=True)
class Repair:
    cause: Cause
    patches: Sequence[Patch]


def executed(recording: Recording) -> Iterator[tuple[Function | None, Node]]:
    source = recording.source
    for function in (*source.functions, None):
        nodes = function.nodes if function else source.top_level
        yield from ((function, node) for node in nodes if node.lineno in recording.lines)


def _replacing(
    source: Source, kind: Kind, explanation: str, node: Node, code: str, variable: str | None = None
) -> Repair:
    return Repair(Cause(kind, explanation, node.lineno, variable), [source.replacing(node, code)])


def copies_of_results(recording: Recording) -> Iterator[Repair]:
    """Copies a value where it is stored, yielded or returned."""
    source = recording.source
    for function, node in executed(recording):
        stored: Sequence[ast.expr | None] = ()
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            is_statement = isinstance(source.parents[node], ast.Expr | ast.Lambda | ast.Return)
            stored = node.args[-1:] if is_statement and not source.targets(node.func, function) else ()
        elif isinstance(node, ast.Yield | ast.Return | ast.AugAssign) or (
            isinstance(node, ast.Assign) and not isinstance(node.targets[0], ast.Name)
        ):
            stored = [node.value]
        for value in filter(None, stored):
            if (variable := _main_variable(value)) and _may_change(variable, function, recording):
                name = ast.unparse(variable)
                explanation = (
                    f"Line {node.lineno} keeps {name} itself, not a copy, and the search goes on changing it."
                    if ast.unparse(value).strip("[]") == name
                    else f"Line {node.lineno} copies {name}, but not the lists in it, which go on changing."
                )
                yield from _copies(
                    source, value, variable, Cause("shared-list", explanation, node.lineno, name)
                )


def copies_of_state(recording: Recording) -> Iterator[Repair]:
    """Copies a value where it is given a second name, or repeated with `*`."""
    source = recording.source
    for function, node in executed(recording):
        statement = next(source.around(node), None)
        is_assigned = isinstance(statement, ast.Assign) and statement.value is node
        name = ast.unparse(statement.targets[0]) if isinstance(statement, ast.Assign) else None
        match node:
            case ast.BinOp(left=ast.List(elts=[row]), op=ast.Mult()) if not isinstance(row, ast.Constant):
                explanation = f"Line {node.lineno} repeats one list with *, so every row is the same list."
                code = f"[{source.text_of(row)} for _ in range({source.text_of(node.right)})]"
                yield _replacing(source, "shared-list", explanation, node, code, name)
            case ast.expr() if (
                is_assigned
                and (variable := _main_variable(node))
                and _may_change(variable, function, recording)
            ):
                shared = ast.unparse(variable)
                explanation = f"After line {node.lineno}, {name} shares its lists with {shared}."
                yield from _copies(
                    source, node, variable, Cause("shared-list", explanation, node.lineno, shared)
                )


def _may_change(variable: ast.expr, function: Function | None, recording: Recording) -> bool:
    return recording.types_in(function).get(ast.unparse(variable)) not in SCALARS


def _copies(source: Source, value: ast.expr, variable: ast.expr, cause: Cause) -> Iterator[Repair]:
    """Ever deeper copies."""
    name = source.text_of(variable)
    is_copy = ast.unparse(value) in (f"{name}[:]", f"{name}.copy()", f"list({name})")
    whole = value if is_copy else variable
    for code in (f"{name}.copy()", f"[row[:] for row in {name}]"):
        yield Repair(cause, [source.replacing(whole, code)])
    first = next(node for node in source.tree.body if not is_preamble(node))
    yield Repair(
        cause,
        [source.before(first, "from copy import deepcopy"), source.replacing(variable, f"deepcopy({name})")],
    )


def _main_variable(value: ast.expr) -> ast.expr | None:
    """`board` in `board[:]`, `board.copy()`, `list(board)`, `[board]` and `[row for row in board]`."""
    match value:
        case ast.Name() | ast.Attribute():
            return value
        case ast.Call(args=[inner]) | ast.Call(func=ast.Attribute(value=inner, attr="copy")):
            return _main_variable(inner)
        case ast.Subscript(value=inner) | ast.Starred(value=inner) | ast.BinOp(right=ast.List() as inner):
            return _main_variable(inner)
        case ast.List(elts=[*_, inner]) | ast.Tuple(elts=[*_, inner]):
            return _main_variable(inner)
        case ast.ListComp(generators=[ast.comprehension(iter=inner), *_]):
            return _main_variable(inner)
    return None


def dropped_results(recording: Recording) -> Iterator[Repair]:
    """Passes on what a call returns."""
    source = recording.source
    for function, node in executed(recording):
        if function and isinstance(node, ast.Expr | ast.Assign) and isinstance(node.value, ast.Call):
            for callee in source.targets(node.value.func, function)[:1]:
                yield from _uses_of_result(source, function, callee, node)


def returns(recording: Recording) -> Iterator[Repair]:
    """Returns a result where a function gave None."""
    for function in recording.source.functions:
        if function in recording.gave_none and not function.yield_lines:
            yield from _results_of(function, recording)


def _uses_of_result(
    source: Source, function: Function, callee: Function, node: ast.Expr | ast.Assign
) -> Iterator[Repair]:
    call, start = source.text_of(node.value), f"Line {node.lineno} calls {callee.name}()"
    explanation, codes, total = f"{start} and drops what it returns.", [], None
    if isinstance(node, ast.Assign):
        total = ast.unparse(node.targets[0])
        explanation = f"{start}, and its result replaces those before it in {total}."
        codes = [f"{total} += {call}", f"{total} = {total} or {call}"] * (total in _totals(function))
    elif callee.yield_lines:
        explanation = f"{start}, a generator, and never takes its values: it needs `yield from`."
        codes = [f"yield from {call}", f"return {call}"]
    elif callee.gives_value:
        codes = [f"if {call}:\n{source.tab}return True", f"return {call}"]
        codes += [f"outcome = {call}\nif outcome:\n{source.tab}return outcome"]
        codes += [f"{name} {sign}= {call}" for name in _totals(function) for sign in "+|"]
    yield from (_replacing(source, "missing-return", explanation, node, code, total) for code in codes)


def _totals(function: Function) -> list[str]:
    """The variables that a function starts empty or at zero."""
    return [
        ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        for node in function.nodes
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
        if ast.unparse(node.value) in ("0", "[]", "set()", "list()", "False")
    ]


def _results_of(function: Function, recording: Recording) -> Iterator[Repair]:
    """Returns a constant, a variable or an unused value at each place where the function may end."""
    source, name = recording.source, f"{function.name}()"
    values = [*_totals(function), "True", "False", *function.names, "0", "1", "[]"]
    values = [*dict.fromkeys(values)]
    for node in function.nodes:
        if node.lineno not in recording.lines:
            continue
        if isinstance(node, ast.Return) and ast.unparse(node) in ("return", "return None"):
            explanation = f"Line {node.lineno} returns None from {name}, and the result is lost."
            yield from (
                _replacing(source, "missing-return", explanation, node, f"return {v}") for v in values
            )
        elif isinstance(node, ast.Expr) and source.block_of(node)[-1] is node and not _is_effect(node):
            explanation = f"Line {node.lineno} works out the result of {name}, but does not return it."
            yield _replacing(source, "missing-return", explanation, node, f"return {source.text_of(node)}")
    end = function.node.body[-1]
    for value in values if not isinstance(end, ast.Return) else []:
        explanation = (
            f"{name} ends after line {last_line(end)} without a return, so it gives None and not {value}."
        )
        cause = Cause(
            "missing-return", explanation, last_line(end), value if value in function.names else None
        )
        yield Repair(cause, [source.after(end, f"return {value}")])


def _is_effect(node: ast.Expr) -> bool:
    return bool(re.match(r"(print|[\w.]+\.(append|add|extend|pop|remove))\(", ast.unparse(node)))


def exits(recording: Recording) -> Iterator[Repair]:
    """Returns after a base case, or after every choice has failed."""
    source = recording.source
    for function in source.functions:
        ends = [node.body[-1] for node in function.nodes if isinstance(node, ast.If)]
        values = ("return False", "return True", "return 1") if function.gives_value else ("return",)
        for end in (*source.choice_loops(function), *ends) if function.is_recursive else ():
            if end.lineno in recording.lines and not isinstance(
                source.block_of(end)[-1], ast.Return | ast.Continue | ast.Break
            ):
                explanation = (
                    f"After line {last_line(end)}, {function.name}() should return, but it carries on."
                )
                cause = Cause("missing-return", explanation, last_line(end))
                yield from (Repair(cause, [source.after(end, code)]) for code in values)


def final_returns(recording: Recording) -> Iterator[Repair]:
    """Turns round the verdict of a search that has come to its end."""
    for function, node in executed(recording):
        match node:
            case ast.Return(value=ast.Constant(value=int(value))) if function and function.is_recursive:
                if value and node is not function.node.body[-1]:
                    continue
                other = type(value)(not value)
                what = "although it has found no solution" if value else "for a finished solution"
                explanation = f"Line {node.lineno} returns {value} {what}; it should return {other}."
                yield _replacing(recording.source, "missing-return", explanation, node, f"return {other}")


def continuations(recording: Recording) -> Iterator[Repair]:
    """Goes on to the other choices, where the search leaves a loop or skips a branch."""
    source = recording.source
    for function, node in executed(recording):
        if function is None or not source.searches(function):
            continue
        sites = source.calls(function, source.searches)
        loop = source.loop_around(node)
        if isinstance(node, ast.If) and all(_holds(part, sites) for part in (node.body, node.orelse)):
            second = node.orelse[0]
            explanation = (
                f"Line {second.lineno} runs only if line {node.lineno} fails, so one choice is never tried."
            )
            start = source.span(second)[0]
            is_elif = source.text_of(second).startswith("elif")
            lines = source.moved(second.lineno, last_line(node), second, node)
            patch = (
                Patch(start, start + 2, "")
                if is_elif
                else source.replacing_lines(last_line(node.body[-1]) + 1, last_line(node), lines)
            )
            yield Repair(Cause("stops-early", explanation, second.lineno), [patch])
        is_among_calls = sites and (loop or sites[0].lineno <= node.lineno < sites[-1].lineno)
        if not (isinstance(node, ast.Break | ast.Return) and (loop or is_among_calls)):
            continue
        verb = "returns" if isinstance(node, ast.Return) else "leaves the loop"
        cause = Cause(
            "stops-early", f"Line {node.lineno} {verb} before the other choices have been tried.", node.lineno
        )
        if isinstance(node, ast.Return) and node.value and _holds([node], sites):
            call = source.text_of(node.value)
            codes = [
                call,
                f"if {call}:\n{source.tab}return True",
                f"outcome = {call}\nif outcome:\n{source.tab}return outcome",
            ]
            codes += [f"{total} += {call}" for total in _totals(function)]
            yield from (Repair(cause, [source.replacing(node, code)]) for code in codes)
            continue
        for outer in source.around(node) if isinstance(node, ast.Return) else ():
            if isinstance(outer, ast.For | ast.While):
                yield Repair(cause, [source.removing(node), source.after(outer, source.text_of(node))])
        yield Repair(
            cause,
            [
                source.replacing(node, "continue")
                if source.block_of(node) == [node]
                else source.removing(node)
            ],
        )
        yield Repair(cause, [source.replacing(node, "continue")])


def _holds(block: Sequence[ast.stmt], sites: list[ast.Call]) -> bool:
    return any(node in sites for statement in block for node in ast.walk(statement))
