"""Puzzles for people: ratings and hints. A cell is (row, column), from 0."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from turnback import _native
from turnback._arguments import limits
from turnback.sudoku._grid import Grid, Puzzle, native
from turnback.sudoku._many import natives


@dataclass(frozen=True)
class Rating:
    """How hard a step is, or a puzzle's hardest, on the scale of Sudoku Explainer.

    If `is_lower_bound`, the rater's techniques do not suffice, and the true rating is above `value`.
    """

    value: float
    level: str
    technique: str
    is_lower_bound: bool

    def __str__(self) -> str:
        return f"{self.value:.1f}{'+' * self.is_lower_bound} {self.level} {self.technique}"


@dataclass(frozen=True)
class Hint:
    """One step in plain words, with the grid drawn and its cells marked.

    `placed` is the (row, column, digit) that it fills in, if any; `removed` are the candidates it rules out.
    """

    text: str
    drawing: str = field(repr=False)
    rating: Rating
    cells: list[tuple[int, int]]
    placed: tuple[int, int, int] | None
    removed: list[tuple[int, int, int]]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Mistake:
    """Where a player has gone wrong. The words do not give the solution away."""

    text: str
    cells: list[tuple[int, int]]

    def __str__(self) -> str:
        return self.text


def _in_parts(puzzles: Iterable[Puzzle]) -> Iterator[tuple[list[_native.Grid], int]]:
    """Few enough at a time that Ctrl-C is heard while their results become objects; each with its index."""
    if isinstance(puzzles, str | Grid):
        raise TypeError("expected a collection of puzzles, not one")
    rest, first = iter(puzzles), 0
    while part := natives(itertools.islice(rest, 512), native, first):
        yield part, first
        first += len(part)


def rate(puzzle: Puzzle, *, timeout: float | None = None) -> Rating:
    """The hardest step that a person needs. The puzzle must have one solution, and be at most 16x16."""
    return Rating(*_native.rate([native(puzzle)], None, limits(timeout=timeout))[0])


def rate_many(
    puzzles: Iterable[Puzzle], *, timeout: float | None = None, threads: int | None = None
) -> list[Rating]:
    """`rate` for each puzzle, on every core. `timeout` is for each."""
    bounds = limits(timeout=timeout, threads=threads)
    return [Rating(*fields) for part in _in_parts(puzzles) for fields in _native.rate(*part, bounds)]


def _hint(step: Any) -> Hint:
    return Hint(step[0], step[1], Rating(*step[2]), *step[3:])


def _walk(
    puzzle: Puzzle, progress: Puzzle | None, most: int, timeout: float | None
) -> tuple[list[Mistake], list[Hint]]:
    so_far = None if progress is None else native(progress)
    [(flaws, steps)] = _native.hints([native(puzzle)], None, so_far, most, limits(timeout=timeout))
    return [Mistake(*flaw) for flaw in flaws], list(map(_hint, steps))


def hints(puzzle: Puzzle, progress: Puzzle | None = None, *, timeout: float | None = None) -> list[Hint]:
    """Every step to the solution, from the clues, or from a player's grid less its `mistakes`."""
    return _walk(puzzle, progress, sys.maxsize, timeout)[1]


def hints_many(
    puzzles: Iterable[Puzzle], *, timeout: float | None = None, threads: int | None = None
) -> list[list[Hint]]:
    """`hints` for each puzzle, on every core. `timeout` is for each."""
    bounds = limits(timeout=timeout, threads=threads)
    parts = (_native.hints(*part, None, sys.maxsize, bounds) for part in _in_parts(puzzles))
    return [list(map(_hint, steps)) for part in parts for _, steps in part]


def hint(puzzle: Puzzle, progress: Puzzle | None = None, *, timeout: float | None = None) -> Hint | None:
    """The first of `hints`, or None if the grid is full."""
    return next(iter(_walk(puzzle, progress, 1, timeout)[1]), None)


def mistakes(puzzle: Puzzle, progress: Puzzle) -> list[Mistake]:
    """Where a player's grid departs from the solution."""
    return _walk(puzzle, progress, 0, None)[0]
