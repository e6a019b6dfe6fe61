"""N-Queens: count, list, solve and check. Rows and columns are numbered from 0."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from turnback import _native, _pictures
from turnback._arguments import FilePath, drain, limits, seed_or_random, share, whole
from turnback._results import Interval, Report
from turnback._search import Textbook

__all__ = [
    "Board",
    "Forecast",
    "Solution",
    "check",
    "count",
    "forecast",
    "merge",
    "solutions",
    "solve",
    "textbook",
]


def _drawing(n: int, symbol: Callable[[int, int], str]) -> str:
    return "\n".join(" ".join(symbol(row, column) for column in range(n)) for row in range(n))


class Solution(tuple[int, ...]):
    """The column of each row's queen. It is a tuple, and a notebook draws it."""

    __slots__ = ()

    def draw(self) -> str:
        """The board as text, with `Q` and `.`."""
        return _drawing(len(self), self._symbol)

    def _symbol(self, row: int, column: int) -> str:
        return "Q" if self[row] == column else "."

    def _repr_html_(self) -> str | None:
        return _pictures.chessboard(len(self), self._symbol)


@dataclass(frozen=True, init=False)
class Board:
    """A board to complete, with given queens and blocked squares, each as (row, column)."""

    n: int
    queens: frozenset[tuple[int, int]]
    blocked: frozenset[tuple[int, int]]

    def __init__(
        self, n: int, *, queens: Iterable[tuple[int, int]] = (), blocked: Iterable[tuple[int, int]] = ()
    ) -> None:
        def squares(given: Iterable[tuple[int, int]]) -> frozenset[tuple[int, int]]:
            return frozenset(
                (whole(f"the row of {(r, c)}", r), whole(f"the column of {(r, c)}", c)) for r, c in given
            )

        vars(self).update(n=whole("n", n), queens=squares(queens), blocked=squares(blocked))
        _native_board(self)

    @classmethod
    def parse(cls, drawing: str) -> "Board":
        """Read a drawing with `Q` for a queen, `x` for a blocked square and `.` for an empty one."""
        n, queens, blocked = _native.Board.parse(drawing)
        return cls(n, queens=queens, blocked=blocked)

    def draw(self) -> str:
        """The board as text, as `parse` reads it."""
        return _drawing(self.n, self._symbol)

    def _symbol(self, row: int, column: int) -> str:
        return "Q" if (row, column) in self.queens else "x" if (row, column) in self.blocked else "."

    def _repr_html_(self) -> str | None:
        return _pictures.chessboard(self.n, self._symbol)


@dataclass(frozen=True)
class Forecast:
    """What a count is predicted to find and to cost: seconds on one thread, and bytes for each thread."""

    solutions: Interval
    seconds: Interval
    memory_per_thread: int


def _native_board(n: int | Board) -> _native.Board:
    if isinstance(n, Board):
        return _native.Board(n.n, sorted(n.queens), sorted(n.blocked))
    return _native.Board(whole("n", n), [], [])


def count(
    n: int | Board,
    *,
    unique: bool = False,
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    checkpoint: FilePath | None = None,
    shard: tuple[int, int] | None = None,
    gpu: bool = False,
) -> int:
    """The number of solutions, for n up to 28; with `unique`, up to turns and reflections.

    `checkpoint` saves the work, and resumes from it. `shard=(i, m)` does share i of m, from 1, and then
    raises `Stopped`, since that is no total: `merge` adds up the shards' checkpoints. `gpu` counts on a
    graphics card, and raises `RuntimeError` if there is none or it fails.
    """
    bounds = limits(limit, None, timeout, threads)
    if not isinstance(n, Board):
        return _native.queens_count(whole("n", n), bool(unique), checkpoint, share(shard), bool(gpu), bounds)
    if checkpoint is not None or shard is not None or gpu:
        raise ValueError("checkpoint, shard and gpu need a size, not a Board")
    return _native_board(n).count(bool(unique), bounds)


def merge(checkpoints: Iterable[FilePath]) -> int:
    """The total of the shards' checkpoints. It raises `Stopped` if a shard is missing or unfinished."""
    return _native.merge([checkpoints] if isinstance(checkpoints, str) else list(checkpoints))


def forecast(n: int, *, seed: int | None = None, timeout: float | None = None) -> Forecast:
    """Predict `count(n)` and its cost here, by timing a sample for `timeout` seconds, or about two."""
    found, seconds, memory = _native.queens_forecast(
        whole("n", n), seed_or_random(seed), limits(timeout=timeout)
    )
    return Forecast(Interval(*found), Interval(*seconds), memory)


def solutions(
    n: int | Board, *, unique: bool = False, limit: int | None = None, timeout: float | None = None
) -> Iterator[Solution]:
    """Every solution, lazily and in lexicographic order; with `unique`, the first of each family."""
    return map(Solution, drain(_native_board(n).solutions(bool(unique), limits(limit, None, timeout))))


def solve(
    n: int | Board, *, seed: int | None = None, timeout: float | None = None, threads: int | None = None
) -> Solution | None:
    """One solution, or None if there is none. With a `seed` it is a random one."""
    seed, bounds = None if seed is None else seed_or_random(seed), limits(None, None, timeout, threads)
    if isinstance(n, Board):
        columns = _native_board(n).solve(seed, bounds)
    else:
        columns = _native.queens_solve(whole("n", n), seed, bounds)
    return None if columns is None else Solution(columns)


def check(answers: str | Iterable[Any], *, all: int | None = None, board: Board | None = None) -> Report:
    """Check one placement, a collection of them, or the text that a program printed.

    With `all=n`, every solution for n must be there, once. With `board`, each must complete that board.
    """
    if not isinstance(answers, str):
        answers = _as_text(answers)
    n = None if all is None else whole("all", all)
    return Report(*_native.queens_check(answers, n, None if board is None else _native_board(board)))


def _as_text(value: Any) -> str:
    """Nested collections of numbers or rows, written as a program would print a list."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, int | str):
        return repr(value)
    if not isinstance(value, Iterable) or isinstance(value, dict):
        raise TypeError(f"a placement holds columns, pairs or rows of text, not {type(value).__name__}")
    items = [_as_text(item) for item in value]
    return "[" + (",\n" if items and items[0].startswith("[") else ", ").join(items) + "]"


def textbook(n: int | Board, strategy: Literal["unpruned", "scan", "flags", "bits"] = "flags") -> Textbook:
    """The search as it is taught, for `Search` to trace, explore, estimate or audit."""
    side = n.n if isinstance(n, Board) else n
    return Textbook(f"{side} queens, {strategy}", _native_board(n).textbook(strategy), Solution)
