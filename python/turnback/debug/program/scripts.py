"""The ways to run a file as a script, with an exercise's input in place of its own or typed in."""

import ast
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.notations.base import Form, Parameter
from turnback.debug.program.entries import Entry, Part, Rank, Supply, last_index, size
from turnback.debug.program.source import Function, Source

MOST_SCRIPTS = 24
Literals = tuple[tuple[ast.expr, Supply], ...]


def scripts(source: Source, exercise: Exercise) -> list[Entry]:
    in_heads = _in_heads(source)
    found = [entry for entry in _restated(source, exercise) if dict(entry.literals).keys() - in_heads]
    if _prompts(source):
        found += [Entry(Rank.SCRIPT, typed=typed) for typed in _typings(source, exercise)]
    if len(exercise.parameters) == 1 and isinstance(exercise.cases[0].arguments[0], int):
        found += [Entry(Rank.SCRIPT, only_size=n) for n in built_in_sizes(source, exercise)]
    return found


def first_rounds(source: Source, exercise: Exercise) -> list[Entry]:
    """For a file that shows its search on several inputs: the first is ours, and the rest are not run."""
    calls = _starts(source)
    alone = {ast.unparse(call.func).rpartition(".")[2] for call in calls if not source.loop_around(call)}
    if len(alone) == len(calls):
        return []
    typed = next(_typings(source, exercise)) if _prompts(source) else None
    found = [Entry(Rank.SCRIPT, literals=literals, typed=typed) for literals in _looped(source, exercise)]
    found += _restated(source, exercise)
    lists = [[loop.iter for loop in source.around(call) if isinstance(loop, ast.For)] for call in calls]
    once = dict.fromkeys(outer[-1] if outer else call.func for call, outer in zip(calls, lists, strict=True))
    return [replace(entry, once=(*once,)) for entry in found[:MOST_SCRIPTS]]


def _restated(source: Source, exercise: Exercise) -> Iterator[Entry]:
    options = [[*_stated(source, exercise, index)] for index in range(len(exercise.parameters))]
    for choice in itertools.islice(itertools.product(*options), MOST_SCRIPTS):
        literals = tuple(itertools.chain(*choice))
        if len({node for node, _ in literals}) == len(literals):
            yield from (Entry(Rank.SCRIPT, literals=literals + extra) for extra in _sizes(source, literals))
            own = _literal(literals[0][0])
            if (
                isinstance(own, list | dict)
                and len(own) in exercise.fixed_sizes
                and _is_built_in(source, len(own))
            ):
                yield Entry(Rank.SCRIPT, literals=literals, only_size=len(own))


def _looped(source: Source, exercise: Exercise) -> Iterator[Literals]:
    """The input as the first row of a table of tests, or one part of it as a loop's variable."""
    parts = [
        [Part(index, form, True) for form in parameter.forms(source.mentioned)]
        for index, parameter in enumerate(exercise.parameters)
    ]
    for table, _ in _examples(source):
        match table:
            case ast.List(elts=[ast.Tuple(elts=row), *_]) if len(row) >= len(parts) > 1:
                for choice in itertools.islice(itertools.product(*parts), MOST_SCRIPTS // 4):
                    yield tuple(zip(row, choice, strict=False))
    stated = [[*_stated(source, exercise, index)] for index in range(len(parts))]
    for head, index in itertools.product(_heads(source), range(len(parts))):
        options = stated.copy()
        options[index] = [((head, part),) for part in parts[index]]
        yield from (
            sum(choice, ()) for choice in itertools.islice(itertools.product(*options), MOST_SCRIPTS // 4)
        )


@lru_cache(maxsize=8)
def _starts(source: Source) -> tuple[ast.Call, ...]:
    """The calls by which the set-up starts a search."""
    return tuple(
        call for inside in (None, *_set_up(source)) for call in source.calls(inside, source.searches)
    )


def _heads(source: Source) -> Iterator[ast.expr]:
    """What gives its values to the one variable of each loop around those calls."""
    for loop in dict.fromkeys(statement for call in _starts(source) for statement in source.around(call)):
        match loop:
            case ast.For(target=ast.Name()):
                yield loop.iter
            case ast.While(test=ast.Compare(left=ast.Name(), ops=[ast.Lt() | ast.LtE()])):
                yield loop.test


def _in_heads(source: Source) -> set[ast.AST]:
    """What stands for one of several inputs, or their bound, as the 9 in `for n in range(4, 9)`."""
    return {node for head in _heads(source) for node in ast.walk(head)}


def built_in_sizes(source: Source, exercise: Exercise) -> list[int]:
    """The sizes that it may be written for alone: it has n, n - 1 or n * n where no input would stand."""
    stated = {node for node, value in _examples(source) if _stands_alone(source, node) and type(value) is int}
    own = {node.value for node in stated if isinstance(node, ast.Constant)}
    in_heads = _in_heads(source)
    numbers: set[int] = set()
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Constant) and type(node.value) is int and node not in stated:
            is_data = isinstance(source.parents[node], ast.List | ast.Tuple | ast.UnaryOp)
            numbers |= set() if is_data or node in in_heads else {node.value}
        elif isinstance(node, ast.List) and len({*map(ast.unparse, node.elts)}) == 1:
            is_resized = len(node.elts) in own and any(node is example for example, _ in _examples(source))
            numbers |= set() if is_resized else {len(node.elts)}
    return [
        n
        for n in exercise.fixed_sizes
        if n in numbers or (n in own and n > 4 and {n - 1, 2 * n - 1, n * n} & numbers)
    ]


def _is_built_in(source: Source, size: int) -> bool:
    """Whether the search itself has this size in it, or its last index."""
    nodes = (node for function in source.functions if function.required for node in function.nodes)
    return any(
        isinstance(node, ast.Constant) and node.value in (size, size - 1) and size > 3 for node in nodes
    )


def _stands_alone(source: Source, node: ast.expr) -> bool:
    """Whether a literal is assigned or passed, and is no part of a formula."""
    parent = source.parents[node]
    if isinstance(parent, ast.Call):
        return ast.unparse(parent.func) not in ("range", "exit", "sys.exit")
    return isinstance(parent, ast.Assign | ast.AnnAssign | ast.keyword | ast.IfExp | ast.arguments) or (
        isinstance(parent, ast.Tuple) and isinstance(source.parents[parent], ast.Assign)
    )


def _set_up(source: Source) -> Iterator[Function]:
    """The functions, such as `main`, that set the search up as the top level does."""
    for function in source.functions:
        is_main = not (function.required or function.is_recursive or function.outer)
        is_helper = any(function in other.callees for other in source.functions if other.is_recursive)
        if is_main and not is_helper and function.name != "__repr__":
            yield function


@lru_cache(maxsize=8)
def _examples(source: Source) -> list[tuple[ast.expr, object]]:
    """The literals in the code that sets the search up, with their values."""
    nodes = [*source.top_level, *(node for function in _set_up(source) for node in function.nodes)]
    found: list[tuple[ast.expr, object]] = []
    for node in nodes:
        if isinstance(node, ast.List | ast.Tuple | ast.Dict | ast.Constant):
            with suppress(ValueError, TypeError):
                found.append((node, _literal(node)))
    return found


def _literal(node: ast.expr) -> object:
    """Like `ast.literal_eval`, but a row may be `list("53..7....")`."""
    if isinstance(node, ast.List):
        return [_literal(item) for item in node.elts]
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "list" and len(node.args) == 1:
        return list(ast.literal_eval(node.args[0]))
    return ast.literal_eval(node)


def _stated(source: Source, exercise: Exercise, index: int) -> Iterator[Literals]:
    """The places where the file may state one part of its own input. Equal numbers change together."""
    parameter, sample = exercise.parameters[index], exercise.cases[-1].arguments[index]
    examples = [(node, value) for node, value in _examples(source) if parameter.resembles(value)]
    for number in dict.fromkeys(value for _, value in examples if type(value) is int):
        nodes = [node for node, value in examples if value == number]
        alone = [node for node in nodes if _stands_alone(source, node)]
        forms = parameter.forms_like(number, sample, source.mentioned)
        for group in dict.fromkeys((tuple(nodes if number != 2 else alone), tuple(alone))):
            yield from (tuple((node, Part(index, form, True)) for node in group) for form in forms if group)
    for node, value in examples:
        is_text = isinstance(value, str) and (not _stands_alone(source, node) or _is_message(source, node))
        if type(value) is not int and not (is_text and len(str(value)) < 81):
            yield from (
                ((node, Part(index, form, True)),)
                for form in parameter.forms_like(value, sample, source.mentioned)
            )


def _is_message(source: Source, node: ast.expr) -> bool:
    parent = source.parents[node]
    return isinstance(parent, ast.Call) and ast.unparse(parent.func) in ("print", "input")


def _sizes(source: Source, literals: Literals) -> Iterator[Literals]:
    """The other literals that go with the size of the file's own input: its length, and blank boards."""
    own = _literal(literals[0][0])
    length = own if isinstance(own, int) else len(own) if isinstance(own, list | tuple | str | dict) else 0
    taken = {part for node, _ in literals for part in ast.walk(node)}
    sized: list[tuple[ast.expr, Supply]] = []
    ends: list[tuple[ast.expr, Supply]] = []
    for node, value in _examples(source):
        if node in taken or length < 3 or length == 9:
            continue
        if isinstance(value, list) and len(value) == length and all(item == value[0] for item in value):
            sized.append((node, partial(_resized, value)))
            taken |= {*ast.walk(node)}
        elif type(value) is int and not isinstance(own, int) and value in (length, length - 1):
            (sized if value == length else ends).append((node, size if value == length else last_index))
    yield from dict.fromkeys((tuple(sized), tuple(sized + ends), ()))


def _resized(blank: Any, case: Case) -> object:
    return (
        [_resized(blank[0], case) for _ in range(case.size)] if isinstance(blank, list) and blank else blank
    )


def _prompts(source: Source) -> bool:
    """Whether the file reads from the console or the command line."""
    names = (getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(source.tree))
    return bool({*names} & {"input", "raw_input", "stdin", "argv", "parse_args"})


def _typings(source: Source, exercise: Exercise) -> Iterator[Callable[[Case], str]]:
    """The parts in either order, perhaps after their size, and after a count of tests as judges give it."""
    parameters: Sequence[Parameter] = exercise.parameters
    if source.words & {"eval", "literal_eval"}:
        forms = (parameter.forms(source.mentioned)[0] for parameter in parameters)
        as_python = [(index, partial(_as_python, form)) for index, form in enumerate(forms)]
        yield from (partial(_typed, "", gap, as_python) for gap in "\n,")
    is_number = all(isinstance(part, int) for part in exercise.cases[0].arguments)
    for head in ("", "1\n") if is_number else ("", "{}\n", "1\n{}\n", "1\n"):
        for order in itertools.permutations(range(len(parameters))):
            for ways in itertools.product(*(parameters[index].typings() for index in order)):
                for gap in "\n " if is_number and len(order) > 1 else "\n":
                    yield partial(_typed, head, gap, [*zip(order, ways, strict=True)])


def _as_python(form: Form, value: object) -> str:
    return repr(form(value))


def _typed(head: str, gap: str, parts: Sequence[tuple[int, Callable[[Any], str]]], case: Case) -> str:
    return head.format(case.size) + gap.join(way(case.arguments[index]) for index, way in parts)
