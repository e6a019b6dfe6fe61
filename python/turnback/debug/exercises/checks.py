"""For a file with no search yet: is one more choice allowed? A check may answer that, or the opposite."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from turnback.debug.exercises import queens, sudoku
from turnback.debug.exercises.base import Case, Exercise, Shape
from turnback.debug.notations.base import Arguments, Form, Parameter, Solution
from turnback.debug.notations.grids import Puzzle
from turnback.debug.notations.sequences import Items, Number

SIDE = 5


class Check(Exercise):
    variant = "the check alone"
    notation = Items()
    shapes = (Shape.EXISTS,)
    is_check = True
    probed = range(12)
    is_allowed: Callable[..., bool]

    def __init__(self, yes: bool) -> None:
        self.yes = yes

    def solve(self, *arguments: object) -> list[Solution]:
        return [()] * (self.is_allowed(*arguments) == self.yes)

    def is_forbidden(self, case: Case) -> bool:
        return not self.is_allowed(*case.arguments)

    def steps(self, case: Case) -> int:
        return 2000


@dataclass(frozen=True)
class Placed(Parameter):
    """The columns of the queens in the first rows."""

    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        def board(queen: object, blank: object, placed: Sequence[int]) -> list[list[object]]:
            columns = [*placed, *[-1] * (SIDE - len(placed))]
            return [[queen if column == taken else blank for column in range(SIDE)] for taken in columns]

        return (
            list,
            lambda placed: board(1, 0, placed),
            lambda placed: board("Q", ".", placed),
            lambda placed: list(enumerate(placed)),
            lambda placed: [*placed, *[-SIDE * 2] * (SIDE - len(placed))],
            lambda placed: [list(row) for row in zip(*board(1, 0, placed), strict=True)],
            lambda placed: [list(row) for row in zip(*board("Q", ".", placed), strict=True)],
            lambda placed: dict(enumerate(placed)),
        )


class NextQueen(Check):
    """The row goes without saying."""

    name, words, hints = queens.Queens.name, queens.Queens.words, queens.Queens.hints
    parameters: tuple[Parameter, ...] = (Placed("placed"), Number("column"))

    def inputs(self) -> Iterator[Arguments]:
        placements = (placed for placed in queens.placements(SIDE) if 0 < len(placed) < SIDE)
        return ((placed, column) for placed in placements for column in range(SIDE))

    def is_allowed(self, placed: Sequence[int], *square: int) -> bool:
        return queens.is_safe(placed, square[-1])

    def size(self, case: Case) -> int:
        return SIDE


class QueenOnSquare(NextQueen):
    parameters = (Placed("placed"), Number("row"), Number("column"))

    def inputs(self) -> Iterator[Arguments]:
        return ((placed, len(placed), column) for placed, column in super().inputs())


class DigitInCell(Check):
    name, words, hints = sudoku.Sudoku.name, sudoku.Sudoku.words, sudoku.Sudoku.hints
    parameters = (Puzzle("puzzle"), Number("row"), Number("column"), Number("digit", (str,)))

    def inputs(self) -> Iterator[Arguments]:
        """A grid with one clue, so that each peer is tested alone: in each unit and place, or in none."""
        dice = random.Random(1)
        for cell in dice.choices(range(81), k=240):
            other = dice.choice(
                sorted(sudoku.PEERS[cell] - {cell}) * 6 + [*range(cell), *range(cell + 1, 81)]
            )
            digit = dice.randint(1, 9)
            clue = digit if dice.random() < 0.9 else 1 + digit % 9
            yield f"{'.' * other}{clue}{'.' * (80 - other)}", *divmod(cell, 9), digit

    def is_allowed(self, puzzle: str, row: int, column: int, digit: int) -> bool:
        return all(puzzle[peer] != str(digit) for peer in sudoku.PEERS[9 * row + column])

    def size(self, case: Case) -> int:
        return 9

    def label(self, case: Case) -> str:
        puzzle, row, column, digit = case.arguments
        clue = puzzle.strip(".")
        where = "row {}, column {}".format(*divmod(puzzle.index(clue), 9))
        return f"A {digit} at row {row}, column {column}, in a grid with only a {clue} at {where}"


CHECKS = [check(yes) for check in (QueenOnSquare, NextQueen, DigitInCell) for yes in (True, False)]
