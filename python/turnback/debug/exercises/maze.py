"""The ways from the top left of a square maze to the bottom right. Both corners are always open."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from turnback.debug.exercises.base import Case, Exercise, Shape
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.walks import MOVES, Maze, Paths, Square, moves_of

Rows = tuple[tuple[int, ...], ...]

# Random mazes seldom force a way left or up, along each edge. These do.
WINDING = "110/011/101 100/101/111 111/111/101 1110/0010/1110/1011 1111/0001/0111/0101 1110/0110/1100/1111"
WINDING += (
    " 1000/1111/1011/1111 1111/1011/1101/1111 11101/00100/11101/10000/11111 10111/10101/11101/00001/11101"
)


@cache
def _paths(rows: Rows, moves: str = "DLRU") -> list[tuple[Square, ...]]:
    floor = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell}
    goal = max(floor)
    walks: list[tuple[Square, ...]] = [((0, 0),)]
    for walk in walks:
        (row, column) = walk[-1]
        near = ((row + down, column + right) for down, right in map(MOVES.__getitem__, moves))
        walks += ((*walk, to) for to in near if to in floor and to not in walk and walk[-1] != goal)
    return [walk for walk in walks if walk[-1] == goal]


def _is_telling(rows: Rows) -> bool:
    """Whether a picture of a path differs from the maze's own, and from that of any other path."""
    marked = {frozenset(path) for path in _paths(rows)}
    floor = sum(map(sum, rows))
    is_distinct = len(marked) == len(_paths(rows)) <= 12 and all(len(squares) < floor for squares in marked)
    return is_distinct and floor < len(rows) ** 2


@cache
def _mazes() -> list[Rows]:
    mazes = [tuple(tuple(map(int, row)) for row in maze.split("/")) for maze in WINDING.split()]
    dice = random.Random(1)
    for n, count in ((3, 16), (4, 40), (5, 24)):
        for _ in range(count):
            cells = [1, *(int(dice.random() < 0.7) for _ in range(n * n - 2)), 1]
            mazes.append(tuple(tuple(cells[start : start + n]) for start in range(0, n * n, n)))
    return sorted(filter(_is_telling, dict.fromkeys(mazes)), key=len)


class RatInMaze(Exercise):
    name = "maze"
    words = r"maze|\brat\b|labyrinth"
    hints = r"[\"']D(LRU)?[\"']"
    parameters = (Maze("maze"),)
    notation = Paths(_paths)
    shapes = tuple(Shape)
    noun = "path"
    probed = range(8)
    fixed_sizes = (3, 4, 5)
    squares = (lambda _: (0, 0), lambda case: (case.size - 1, case.size - 1))
    judges_method = "findPath|ratInMaze"
    is_loose = True
    moves = "DLRU"

    def inputs(self) -> Iterator[Arguments]:
        return ((rows,) for rows in _mazes())

    def solve(self, rows: Rows) -> Sequence[Solution]:
        return _paths(rows, self.moves)

    def steps(self, case: Case) -> int:
        return 100 << 2 * case.size

    def show(self, solution: Solution) -> str:
        return moves_of(solution) or super().show(solution)

    def partial(self, value: object, case: Case) -> Solution | None:
        path = super().partial(value, case)
        return path if path and moves_of(path) is not None else None

    def clash(self, partial: Any, case: Case) -> str | None:
        for index, (row, column) in enumerate(partial):
            if not (0 <= row < case.size and 0 <= column < case.size and case.arguments[0][row][column]):
                return f"row {row}, column {column} is not open"
            if (row, column) in partial[:index]:
                return f"it comes to row {row}, column {column} twice"
        return None


class DownAndRight(RatInMaze):
    variant = "moving only down and right"
    moves = "DR"
    judges_method = ""
