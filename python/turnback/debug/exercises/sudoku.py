"""Sudoku. A solution is 81 characters, with `.` for a cell left blank."""

from collections.abc import Iterator, Sequence
from functools import cache

from turnback.debug.exercises.base import Case, Exercise, Flaw, Shape, Textbook
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.grids import DIGITS, Grids, Puzzle, read_grid

# Each has one solution, which the plain search finds in a few hundred calls from any corner. The first few
# are small enough for a search that checks nothing until the end. The rest were picked so that a check which
# overlooks a unit, or one end of it, gives a wrong grid, and so that even a clever search has to go back.
PUZZLES = """
879213465416578.39523469718687152394142937586395684127938725641251846973764391852
.18325679695417.28723698415579263841142589736386174952257946183861732594934851267
192435.686842715933756894214381679522169583477593428165478261399237146858615932..
39812475665739.214241657893165932487723481965.845761325798.3621436219578812765.49
6372158491.574923.4298361753415879627961235842589647138134526979.237145.574698321
4738952619.536187.6812749357695231483149875268521463972976584131.873965.536412789
175942638.497.3512236518947962134785713825469584679321.973.1254321457896458296173
935168472.613.7598874592163148976325397285641526431789.137.9856789653214652814937
7..1348599.5286317813597246126359478358.42961479618532687423.9.231.75684594861.23
5841.36799126478356738.5142231.7649.459218..37684..2.1195762.84.4635.92732..84516
16.2358.7789146.5..5..98..453641297.49186.3252783.941.815..374..27.845.194.571..2
.5648.1.21....6984.84..16.554.81.369.689..5413196458274917682538.....4166.51.4798
..3....89.95..62.1.71589634.8.62.943452938..636917485...48.23..93876..2...6...198
1653.84.9.27.4...883..6...5.5..9..6147.8..95..91.5.84.74.5.3.1..1.9.2..458.4163.7
174835..2852619473.6.247185.48.2....2..7...4....5.423..81....244371.28.6.2.4.....
7.1.26...36.1.8.7...8..9..1.2.86.4931..4.78524.9..5..787..1...5.13..4.26.4.9..13.
6..14.58.....35.7.1.....3.6341526.98..5.18.4.8.....1...62.719.49.32...67..8......
.9.3146.7....26.....3.9..2.3.8.65.4.24598.....6....875....3..189..87...448......3
14.35..96.3...625.5..428.1.2....3.8...1....7.657.4....9...14...4.578......69..1.7
9..12.64..1..8.25..82......1.....89.....67.217..9.83.425.8..73....6.2...67453....
...1....4.45.8..233.1.579.81.9...74...47.6....73....95.1......946..13.....8...6.2
....45.6..6...9...9...37.2..4..7...62739...15..93....435....4...21.8.9..7.8.1....
8.92.465.....67.8.....592..1.3...7.2.9.......2.5.96.....6...5.49...82....72...9..
...132.9...2..7.1..3.89..6.1.....87...6..4...34.......8.367.5..9...5.18..1....7..
""".split()  # noqa: SIM905

UNITS = {
    **{f"row {row}": range(9 * row, 9 * row + 9) for row in range(9)},
    **{f"column {column}": range(column, 81, 9) for column in range(9)},
    **{
        f"the box at row {top}, column {left}": [9 * (top + k // 3) + left + k % 3 for k in range(9)]
        for top in (0, 3, 6)
        for left in (0, 3, 6)
    },
}
PEERS = [{peer for unit in UNITS.values() if cell in unit for peer in unit} for cell in range(81)]


class Sudoku(Exercise):
    name = "sudoku"
    words = "sudoku|soduku|suduk"
    hints = r"\b(9|81)\b"
    parameters = (Puzzle("puzzle"),)
    notation = Grids()
    shapes = (Shape.ONE, Shape.MANY)
    deepest = 950
    constants = (DIGITS,)
    judges_method = "solveSudoku"

    def inputs(self) -> list[Arguments]:
        return [(puzzle,) for puzzle in PUZZLES]

    def solve(self, puzzle: str) -> Iterator[Solution]:
        return (grid for grid in _tree(puzzle) if "." not in grid)

    def size(self, case: Case) -> int:
        return 9

    def textbook(self, case: Case) -> Textbook:
        nodes = len(_tree(case.arguments[0]))
        return Textbook(nodes, tries=9 * nodes + 81, depth=9 * 81)

    def label(self, case: Case) -> str:
        blanks = case.arguments[0].count(".")
        return f"The puzzle {case.arguments[0]} ({blanks} blank{'s' * (blanks > 1)})"

    def show(self, solution: Solution) -> str:
        return str(solution)

    def flaw(self, solution: Solution, case: Case) -> Flaw:
        for cell, (clue, digit) in enumerate(zip(case.arguments[0], solution, strict=False)):
            if clue not in (".", digit):
                return Flaw(f"the clue at row {cell // 9}, column {cell % 9} is changed")
        if solution and (clash := self.clash(solution, case)):
            # A search that gave up may leave the digits of several failed branches side by side.
            return Flaw(clash, breaks_rule="." not in solution, is_unfinished="." in solution)
        row, column = divmod((solution or case.arguments[0]).index("."), 9)
        return Flaw(f"row {row}, column {column} is still blank", is_unfinished=True)

    def partial(self, value: object, case: Case) -> Solution | None:
        grid = read_grid(value)
        return grid if grid and self.leads_to(case.arguments[0], grid) else None

    def leads_to(self, partial: Solution, solution: Solution) -> bool:
        return all(digit in (".", wanted) for digit, wanted in zip(partial, solution, strict=True))

    def has_leftovers(self, before: Solution, after: Solution) -> bool:
        return before.count(".") - after.count(".") > 1

    def next_step(self, partial: Solution, solution: Solution) -> tuple[str, Sequence[object]]:
        cell = partial.index(".")
        digit = solution[cell]
        return f"the {digit} at row {cell // 9}, column {cell % 9}", [int(digit), digit]

    def clash(self, partial: Solution, case: Case) -> str | None:
        if "?" in partial:
            return f"row {partial.index('?') // 9} holds something other than the digits 1 to 9"
        for name, unit in UNITS.items():
            digits = [partial[cell] for cell in unit if partial[cell] != "."]
            if len(set(digits)) < len(digits):
                return f"{name} has two {max(digits, key=digits.count)}s"
        return None


@cache
def _tree(puzzle: str) -> list[str]:
    """Every grid that the plain search visits."""
    grids = [puzzle]
    for grid in grids:
        if (cell := grid.find(".")) >= 0:
            seen = {grid[peer] for peer in PEERS[cell]}
            grids += (grid.replace(".", digit, 1) for digit in DIGITS if digit not in seen)
    return grids
