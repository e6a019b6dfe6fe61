"""One puzzle at a time, with further rules or without."""

import math
from collections.abc import Iterator
from typing import Literal

from turnback._arguments import drain, limits
from turnback._results import Report
from turnback._search import Textbook
from turnback.sudoku._grid import Grid, Solution, native, solution
from turnback.sudoku._variant import AnyPuzzle, any_native, warn


def solve(puzzle: AnyPuzzle, *, timeout: float | None = None, threads: int | None = None) -> Solution | None:
    """A solution, whose `unique` says whether it is the only one; or None, and `explain` says why."""
    asked = any_native(puzzle)
    found = asked.solve(limits(timeout=timeout, threads=threads))
    if not (found and found[1]):
        warn(asked.caveat())
    return solution(found)


def explain(puzzle: AnyPuzzle, *, timeout: float | None = None) -> str | None:
    """Why a puzzle has no solution, or several, in words that name cells. None if it has exactly one."""
    asked = any_native(puzzle)
    reason = asked.explain(limits(timeout=timeout))
    warn(reason and asked.caveat())
    return reason


def count(
    puzzle: AnyPuzzle, *, limit: int | None = None, timeout: float | None = None, threads: int | None = None
) -> int:
    """The number of solutions, or `limit` if there are at least as many."""
    asked = any_native(puzzle)
    found = asked.count(limits(limit, None, timeout, threads))
    if found != 1 or limit == 1:
        warn(asked.caveat())
    return found


def candidates(
    puzzle: AnyPuzzle, *, timeout: float | None = None, threads: int | None = None
) -> list[list[set[int]]]:
    """At `[row][column]`, the digits that the cell holds in some solution; none if there is no solution."""
    asked = any_native(puzzle)
    cells = [set(digits) for digits in asked.candidates(limits(timeout=timeout, threads=threads))]
    if any(len(digits) != 1 for digits in cells):
        warn(asked.caveat())
    side = math.isqrt(len(cells))
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def solutions(puzzle: AnyPuzzle, *, limit: int | None = None, timeout: float | None = None) -> Iterator[Grid]:
    """Every solution, lazily and in lexicographic order."""
    asked = any_native(puzzle)
    warn(asked.doubt())
    return map(Grid._of, drain(asked.solutions(limits(limit, None, timeout))))


def check(grid: AnyPuzzle, puzzle: AnyPuzzle | None = None) -> Report:
    """Whether a grid is full and keeps the rules, and the clues and rules of `puzzle` if that is given."""
    asked = any_native(grid if puzzle is None else puzzle)
    clues = asked.grid()
    # A side such as 7 has no boxes, and is read only when that is said.
    filled = clues if puzzle is None else native(grid, box if (box := clues.box_size())[0] == 1 else None)
    flaws = asked.flaws(filled)
    return Report(not flaws, "\n".join(flaws) or "The grid is right.", flaws[:100], [], [])


def textbook(
    puzzle: AnyPuzzle, strategy: Literal["unpruned", "first-empty", "fewest"] = "first-empty"
) -> Textbook:
    """The search as it is taught, for `Search` to trace, explore, estimate or audit."""
    return Textbook(f"sudoku, {strategy}", any_native(puzzle).textbook(strategy), Grid._of)
