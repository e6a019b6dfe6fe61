"""Many puzzles at once."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeVar, overload

from turnback import _native
from turnback._arguments import Limits, limits
from turnback._results import Stopped
from turnback.sudoku._grid import Grid, Solution, native, solution
from turnback.sudoku._variant import AnyPuzzle, Variant, any_native, warn

T = TypeVar("T")


class _Array(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


class Solved(NamedTuple):
    """Two NumPy arrays of bytes: the grids, and each puzzle's number of solutions, with 2 for more than one.

    A puzzle without a solution stands in `grids` as it was given.
    """

    grids: Any
    counts: Any


@overload
def solve_many(puzzles: _Array, *, timeout: float | None = None, threads: int | None = None) -> Solved: ...
@overload
def solve_many(
    puzzles: Iterable[AnyPuzzle], *, timeout: float | None = None, threads: int | None = None
) -> list[Solution | None]: ...
def solve_many(
    puzzles: Any, *, timeout: float | None = None, threads: int | None = None
) -> Solved | list[Solution | None]:
    """`solve` for each puzzle, on every core. It returns a list, in order.

    A NumPy array of numbers, of shape (k, 9, 9) or (k, 81) or the like, is the fastest by far, and gives
    `Solved`. `timeout` is for each puzzle, but for the whole of an array of 9x9.
    """
    bounds = limits(timeout=timeout, threads=threads)
    if isinstance(puzzles, str | Grid | Variant):
        raise TypeError("solve_many takes a collection of puzzles; for one, use solve")
    if hasattr(puzzles, "columns"):  # A data frame, which would give its headings.
        puzzles = puzzles.to_numpy()
    if hasattr(puzzles, "__array_interface__") and puzzles.dtype.kind not in "OSUT":
        return _solve_array(puzzles, bounds)
    return _solve_each(puzzles, bounds)


def natives(puzzles: Iterable[AnyPuzzle], convert: Callable[[Any], T], first: int = 0) -> list[T]:
    converted = []
    for index, puzzle in enumerate(puzzles, first):
        try:
            converted.append(convert(puzzle))
        except (ValueError, TypeError) as error:
            raise type(error)(f"puzzle at index {index}: {error}") from None
    return converted


def _solve_each(puzzles: Iterable[AnyPuzzle], bounds: Limits) -> list[Solution | None]:
    asked = natives(puzzles, any_native)
    found, reason = _native.solve_each(asked, bounds)
    for puzzle, one in zip(asked, found, strict=False):
        if not (one and one[1]):
            warn(puzzle.caveat(), level=4)
    solutions = list(map(solution, found))
    if reason:
        raise Stopped(reason, solutions)
    return solutions


def _solve_array(puzzles: Any, bounds: Limits) -> Solved:
    import numpy

    if isinstance(puzzles, numpy.ma.MaskedArray) or puzzles.dtype.kind not in "iuf":
        raise TypeError("the array must hold plain numbers, with 0 for a blank")
    cells = math.prod(puzzles.shape[1:])
    side = math.isqrt(cells)
    if puzzles.shape[1:] not in ((side * side,), (side, side)) or side < 4:
        raise ValueError(f"the array's shape is {puzzles.shape}, not (k, 9, 9) or (k, 81) or the like")
    if side != 9:
        solved = _solve_each(puzzles, bounds)
        grids = numpy.array(
            [numpy.ravel(one or given) for one, given in zip(solved, puzzles, strict=True)], numpy.uint8
        )
        return Solved(
            grids.reshape(puzzles.shape),
            numpy.array([2 - one.unique if one else 0 for one in solved], numpy.uint8),
        )

    def refuse_bad_cell() -> None:
        for index in numpy.flatnonzero(~numpy.isin(puzzles, range(10)))[:1] // cells:
            natives([puzzles[index]], native, index)

    if puzzles.dtype.kind == "f":
        refuse_bad_cell()
    integers = numpy.require(
        puzzles, numpy.uint8 if puzzles.dtype.kind == "f" else puzzles.dtype.newbyteorder("="), ["C", "A"]
    )
    result = Solved(numpy.empty(puzzles.shape, numpy.uint8), numpy.empty(len(puzzles), numpy.uint8))
    if not _native.solve_array(integers, result.grids, result.counts, bounds):
        refuse_bad_cell()
        raise ValueError("the array changed while it was being solved")
    return result
