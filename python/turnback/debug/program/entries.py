"""The ways in which a file's functions might be called on an exercise's input."""

import ast
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.notations.base import Form
from turnback.debug.program.source import Function, Source

MOST_ENTRIES = 120
"""For one function and one exercise."""
SIZE = (
    r"(?i)[nmv]|_?(\w*_)?(size|len|length|dim|dimension|side|vertices|nodes|rows|cols|columns|width|height)"
)
ENDS = "start|source|src|begin|pos|position|end|goal|dest|destination|target|finish"
PLACE = rf"(?i)(\w*_)?({ENDS})(_\w*|[xy]|row|col)?"

Supply = Callable[[Case], object]
"""Gives a fresh value for an argument or a literal."""


@dataclass(frozen=True)
class Part:
    """Supplies one part of the input."""

    index: int
    form: Form
    is_like_example: bool = field(default=False, compare=False)
    """Whether the file's own input is written in this form."""

    def __call__(self, case: Case) -> object:
        return self.form(case.arguments[self.index])


class Rank(IntEnum):
    """How likely a way is to be the one that the author meant."""

    GUESS = 0
    """Calls a function with zeros and empty lists for what else it needs."""
    INNER = 1
    """Calls a function that another one, or the file's own set-up, is meant to call."""
    SCRIPT = 2
    OUTERMOST = 3


@dataclass(frozen=True)
class Entry:
    """One way to run the program."""

    rank: Rank
    function: Function | None = None
    """The function to call; without one, the file runs as a script."""
    arguments: tuple[Supply, ...] = ()
    constructor: tuple[Supply, ...] = ()
    literals: tuple[tuple[ast.expr, Supply], ...] = ()
    """Where the file states its own input, and what stands there instead."""
    typed: Callable[[Case], str] | None = None
    only_size: int | None = None
    """The size that is built into the program, so that no other can be tried."""
    is_full: bool = False
    """Whether it passes arguments that have defaults."""
    is_quiet: bool = False
    """Whether the prints that trace the search are left out."""
    once: tuple[ast.expr, ...] = ()
    """A loop's values, of which only the first is taken; or a function, whose second call ends the run."""

    @property
    def name(self) -> str:
        return f"{self.function.full_name}()" if self.function else "the script"

    @property
    def parts(self) -> list[Part]:
        supplies = (*self.constructor, *self.arguments, *(supply for _, supply in self.literals))
        return [supply for supply in supplies if isinstance(supply, Part)]

    @property
    def is_like_example(self) -> bool:
        return bool(self.parts) and all(part.is_like_example for part in self.parts)

    def is_odd(self, case: Case) -> bool:
        """Whether a number is passed as something else, such as a board of that size."""
        return any(type(case.arguments[part.index]) is int and part.form is not int for part in self.parts)


def size(case: Case) -> object:
    return case.size


def last_index(case: Case) -> object:
    return case.size - 1


def calls_of(function: Function, source: Source, exercise: Exercise, scripts: Sequence[Entry]) -> list[Entry]:
    """The plausible calls of a function. What it is not passed, it may read from the literals of a script."""
    init = source.constructor(function)
    built = (
        [(init, name) for name in init.parameters]
        if init
        else [(function, n) for n in _fields(source, function)]
    )
    own = [] if function is init else [(function, name) for name in function.parameters]
    least = (init.required if init else len(built), function.required * bool(own))
    tied = [script for script in scripts if _is_read(script, function, source)]
    examples = [*dict.fromkeys(part for script in scripts for part in script.parts)]
    counts = itertools.product(range(least[0], len(built) + 1), range(least[1], len(own) + 1))
    found: list[Entry] = []
    for first, second in sorted(counts, key=sum)[:4]:
        slots = [*built[:first], *own[:second]]
        is_least = (first, second) == least
        for script in (
            *(s for s in tied if not s.only_size),
            Entry(Rank.OUTERMOST),
            *(s for s in tied if s.only_size),
        ):
            for rank, supplies in itertools.islice(
                _fillings(slots, source, exercise, script, examples), MOST_ENTRIES
            ):
                if is_least or all(
                    isinstance(supply, Part)
                    for supply in supplies[least[0] : first] + supplies[first + least[1] :]
                ):
                    is_doubtful = (
                        function.is_recursive
                        and rank > Rank.INNER
                        and second > 0
                        and _starts_a_count(function, source)
                    )
                    entry = replace(
                        script, function=function, constructor=supplies[:first], arguments=supplies[first:]
                    )
                    found.append(
                        replace(entry, rank=Rank.GUESS if is_doubtful else rank, is_full=not is_least)
                    )
    return sorted(found, key=lambda entry: -entry.rank)[:MOST_ENTRIES]


Slot = tuple[Function, str]
"""A parameter, with its function."""


def _fillings(
    slots: list[Slot], source: Source, exercise: Exercise, script: Entry, examples: Sequence[Part]
) -> Iterator[tuple[Rank, tuple[Supply, ...]]]:
    """Values for all the slots: the parts of the input, in any order, and something for the rest."""
    sample = exercise.cases[-1]
    stated = {supply.index: supply for _, supply in script.literals if isinstance(supply, Part)}
    is_whole = script.rank != Rank.OUTERMOST
    choices: list[list[tuple[int | None, Part | None]]] = []
    for index, parameter in enumerate(exercise.parameters):
        parts = [Part(index, form) for form in parameter.forms(source.mentioned)]
        if index not in stated:
            parts = [*dict.fromkeys([*(part for part in examples if part.index == index), *parts])]
        parts = (
            [stated[index], *parts[1:] * isinstance(sample.arguments[index], int)]
            if index in stated
            else parts
        )
        places = [
            (place, part)
            for part in parts
            for place, slot in enumerate(slots)
            if _is_container(source, *slot) in (None, not isinstance(part(sample), int))
        ]
        choices.append([*places, *[(None, None)] * is_whole])
    for choice in itertools.product(*choices):
        placed = {place: part for place, part in choice if place is not None and part}
        missing = sum(place is None for place, _ in choice)
        if len(placed) + missing < len(choice):
            continue
        rest = [slot for place, slot in enumerate(slots) if place not in placed]
        for rank, others in _others(rest, source, exercise):
            supplies = iter(others)
            yield (
                min(rank, Rank.INNER) if missing else rank,
                tuple(placed.get(place) or next(supplies) for place in range(len(slots))),
            )


def _others(slots: list[Slot], source: Source, exercise: Exercise) -> Iterator[tuple[Rank, Sequence[Supply]]]:
    """What the slots that get no part of the input may want, going by their names and their use."""
    sizes: list[Supply] = [size, *exercise.other_sizes]
    squares = [*exercise.squares]
    numbers: list[Supply] = [_coordinate(square, axis) for square in squares for axis in (0, 1)]
    is_pairs = sum(bool(re.fullmatch(PLACE, name)) for _, name in slots) <= len(squares)
    rank = Rank.OUTERMOST
    options: list[Sequence[Supply]] = []
    for function, name in slots:
        is_container = _is_container(source, function, name)
        if name == "self":
            options.append([_nothing])
        elif re.fullmatch(SIZE, name) and not (is_container or _is_position(source, function, name)):
            options.append(sizes)
        elif numbers and not function.is_recursive and re.fullmatch(PLACE + "|[xyrc]0?|row|col", name):
            is_pair = squares and is_pairs and is_container is not False and re.fullmatch(PLACE, name)
            options.append([squares.pop(0), numbers.pop(0)] if is_pair else [numbers.pop(0)])
        else:
            rank = Rank.GUESS
            options.append(
                [*(CONTAINERS if is_container is not False else ()), *(NUMBERS if not is_container else ())]
            )
    return ((rank, others) for others in itertools.islice(itertools.product(*options), 40))


def _coordinate(square: Callable[[Case], tuple[int, int]], axis: int) -> Supply:
    return lambda case: square(case)[axis]


def _nothing(_: Case) -> object:
    return None


CONTAINERS: tuple[Supply, ...] = (
    lambda _: [],
    lambda _: "",
    lambda case: [0] * case.size,
    lambda case: [[0] * case.size for _ in range(case.size)],
    lambda _: {},
    lambda _: set(),
)
NUMBERS: tuple[Supply, ...] = (lambda _: 0, size, last_index, lambda _: 1)


@lru_cache(maxsize=256)
def _is_container(source: Source, function: Function, name: str, depth: int = 3) -> bool | None:
    """Whether a parameter is used as a list or a string, or as a number. None if that does not show."""
    passed = []
    for node in ast.walk(function.node):
        if isinstance(node, ast.Name) and node.id == name:
            if isinstance(node.ctx, ast.Store):
                return None
            match parent := source.parents[node]:
                case (
                    ast.Subscript(value=used)
                    | ast.For(iter=used)
                    | ast.Call(func=ast.Name(id="len"), args=[used])
                ):
                    if used is node:
                        return True
                case ast.Call(func=ast.Name(id="range")) | ast.BinOp(right=ast.Constant(value=1)):
                    return False
            if isinstance(parent, ast.Call) and node in parent.args and depth:
                position = parent.args.index(node)
                callees = source.targets(parent.func, function)
                passed += [
                    (callee, callee.parameters[position])
                    for callee in callees
                    if position < len(callee.parameters)
                ]
    uses = (_is_container(source, *slot, depth - 1) for slot in passed)
    return next((use for use in uses if use is not None), None)


@lru_cache(maxsize=256)
def _is_position(source: Source, function: Function, name: str) -> bool:
    """Whether the recursion counts a parameter up."""
    passed = (argument for call in source.recursive_calls(function) for argument in call.args)
    return f"{name} + 1" in map(ast.unparse, passed)


def _fields(source: Source, method: Function) -> list[str]:
    """What the constructor of a data class requires."""
    owner = source.parents[method.node]
    fields = owner.body if isinstance(owner, ast.ClassDef) and owner.decorator_list else []
    return [ast.unparse(node.target) for node in fields if isinstance(node, ast.AnnAssign) and not node.value]


def _starts_a_count(function: Function, source: Source) -> bool:
    """Whether its one argument is a row or a position, as in `place(0)`, and not the input."""
    calls = [
        call
        for caller in (None, *source.functions)
        for call in source.calls(caller, lambda callee: callee is function)
        if caller is not function
    ]
    firsts = [call.args[0] for call in calls if call.args] + function.node.args.defaults[:1] * (
        not function.required
    )
    return len(function.parameters) == 1 and {*map(ast.unparse, firsts)} in ({"0"}, {"1"})


def _is_read(script: Entry, function: Function, source: Source) -> bool:
    """Whether the function reads what the script sets up, or holds the script's input itself."""
    init = source.constructor(function)
    reached = {function, *function.reach, *([init] if init else [])}
    stored = {
        node.id for node in source.top_level if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    for reader in reached:
        local = {
            node.id for node in reader.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        if stored & ({*reader.names} - {*reader.parameters} - local):
            return True
    holds = any(node in reader.nodes for node, _ in script.literals for reader in reached)
    return holds or (not function.parameters and not script.literals)
