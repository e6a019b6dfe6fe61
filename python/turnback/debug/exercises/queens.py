"""N-Queens. A solution is each row's column, as in `1 3 0 2`."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache

from turnback.debug.exercises.base import Case, Exercise, Flaw, Shape, Textbook
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.boards import Boards, squares_of
from turnback.debug.notations.sequences import Number


class Queens(Exercise):
    name = "queens"
    words = "queen|reina|dame"
    hints = r'abs\(|diag|"Q"|\[\w+ \+ \w+\]'
    parameters = (
        Number("n", (lambda n: [[0] * n for _ in range(n)], lambda n: [["."] * n for _ in range(n)])),
    )
    notation = Boards()
    shapes = tuple(Shape)
    probed = (0, 2, 3, 4)
    fixed_sizes = range(4, 9)
    least_size = 4
    judges_method = "solveNQueens|totalNQueens|nQueen"

    def inputs(self) -> list[Arguments]:
        return [(n,) for n in range(1, 9)]

    def solve(self, n: int) -> Iterator[Solution]:
        return (" ".join(map(str, columns)) for columns in placements(n) if len(columns) == n)

    def textbook(self, case: Case) -> Textbook:
        nodes = len(placements(case.size))
        return Textbook(nodes, tries=case.size * nodes, depth=case.size)

    def label(self, case: Case) -> str:
        return f"{case.size} queen{'s' * (case.size > 1)}"

    def show(self, solution: Solution) -> str:
        return f"[{', '.join(str(solution).split())}]"

    def flaw(self, solution: Solution, case: Case) -> Flaw:
        placed = len(squares_of(str(solution)))
        if placed > case.size:
            return Flaw(f"it has {placed} queens")
        if clash := self.clash(solution, case):
            return Flaw(clash, breaks_rule=True)
        if placed < case.size:
            return Flaw(f"it has {placed} of the {case.size} queens", is_unfinished=True)
        return Flaw("a queen is off the board", breaks_rule=True)

    def partial(self, value: object, case: Case) -> Solution | None:
        """Reads the choices that led to a call: the one list that is sure to hold no stale queen."""
        if not isinstance(value, tuple) or not all(type(column) is int for column in value):
            return None
        return " ".join(map(str, value)) if all(0 <= column < case.size for column in value) else None

    def next_step(self, partial: Solution, solution: Solution) -> tuple[str, Sequence[object]]:
        column = int(str(solution).split()[len(str(partial).split())])
        when = f"after {self.show(partial)}" if partial else "for the first queen"
        return f"column {column} {when}", [column]

    def clash(self, partial: Solution, case: Case) -> str | None:
        for (row, column), (other_row, other_column) in itertools.combinations(squares_of(str(partial)), 2):
            if row == other_row:
                return f"row {row} has two queens"
            if column == other_column or abs(column - other_column) == other_row - row:
                line = "column" if column == other_column else "diagonal"
                return f"the queens in rows {row} and {other_row} share a {line}"
        return None


def is_safe(columns: Sequence[int], column: int) -> bool:
    return all(abs(column - other) not in (0, len(columns) - row) for row, other in enumerate(columns))


@cache
def placements(n: int) -> list[tuple[int, ...]]:
    """Every safe way to fill the first rows."""
    found: list[tuple[int, ...]] = [()]
    for columns in found:
        found += ((*columns, column) for column in range(n) if is_safe(columns, column))
    return found
