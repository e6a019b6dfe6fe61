"""Puzzles for people: generate, rate, hint and print. A cell is (row, column), from 0."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from turnback import _native
from turnback._arguments import drain, limits, optional, seed_or_random
from turnback.sudoku._grid import Box, Grid, Puzzle, checked_box, native
from turnback.sudoku._many import natives

Level = Literal["easy", "medium", "tricky", "hard", "expert"]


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


def generate(
    count: int | None = 1,
    *,
    seed: int | None = None,
    level: Level | None = None,
    rating: tuple[float, float] | None = None,
    symmetry: Literal["none", "rotational", "mirror", "diagonal"] = "none",
    box: Box = (3, 3),
    timeout: float | None = None,
    threads: int | None = None,
) -> Iterator[Grid]:
    """`count` different puzzles with one solution each, lazily; with None, as many as are taken.

    `rating` is a range, both ends included. A seed gives the same puzzles as the command's `--seed`.
    """
    if level is not None and rating is not None:
        raise ValueError("give a level or a rating, not both")
    bounds = limits(optional("count", count), None, timeout, threads)
    ends = None if rating is None else tuple(rating)
    feed = _native.generate(checked_box(box) or (3, 3), symmetry, level, ends, seed_or_random(seed), bounds)
    return map(Grid._of, drain(feed))


def rate(puzzle: Puzzle) -> Rating:
    """The hardest step that a person needs. The puzzle must have one solution, and be at most 9x9."""
    return Rating(*_native.rate(native(puzzle)))


def _walk(puzzle: Puzzle, progress: Puzzle | None, most: int) -> tuple[list[Mistake], list[Hint]]:
    flaws, steps = _native.hints(native(puzzle), None if progress is None else native(progress), most)
    found = [Hint(step[0], step[1], Rating(*step[2]), *step[3:]) for step in steps]
    return [Mistake(*flaw) for flaw in flaws], found


def hints(puzzle: Puzzle, progress: Puzzle | None = None) -> list[Hint]:
    """Every step to the solution, from the clues, or from a player's grid less its `mistakes`."""
    return _walk(puzzle, progress, sys.maxsize)[1]


def hint(puzzle: Puzzle, progress: Puzzle | None = None) -> Hint | None:
    """The first of `hints`, or None if the grid is full."""
    return next(iter(_walk(puzzle, progress, 1)[1]), None)


def mistakes(puzzle: Puzzle, progress: Puzzle) -> list[Mistake]:
    """Where a player's grid departs from the solution."""
    return _walk(puzzle, progress, 0)[0]


def booklet(
    puzzles: Iterable[Puzzle],
    *,
    title: str = "Sudoku",
    paper: Literal["a4", "letter"] = "a4",
    per_page: Literal[1, 2, 4, 6] | None = None,
    solutions: bool = True,
) -> bytes:
    """A PDF file of up to 10,000 numbered puzzles with their levels, and the solutions at the back."""
    # One more than the most that fit, so that an endless supply is refused.
    grids = natives(
        [puzzles] if isinstance(puzzles, str | Grid) else itertools.islice(puzzles, 10_001), native
    )
    return _native.booklet(grids, title, paper, optional("per_page", per_page), bool(solutions))
