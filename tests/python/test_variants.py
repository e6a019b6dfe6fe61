"""Variants: reading, the questions, and building a puzzle rule by rule."""

import json
import pickle
import warnings
from pathlib import Path

import pytest
import turnback
from turnback import sudoku
from turnback.sudoku import Variant, rules

FILES = Path(__file__).parents[1] / "sudoku"
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
LOOSE = ".Shape~4x4.~R2C1_3.Thermo~R1C1~R1C2~R1C3"
ROW, THREE = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", "R1C1~R1C2~R1C3"


def test_the_samples_get_their_counts_and_solutions():
    rows = [line.split("\t") for line in (FILES / "variants.tsv").read_text().splitlines()[1:]]
    puzzles = list(sudoku.read(FILES / "variants.tsv"))
    assert [sudoku.count(puzzle) for puzzle in puzzles] == [int(row[2]) for row in rows]
    *solved, classic = sudoku.solve_many([*puzzles, PUZZLE])
    assert classic == sudoku.solve(PUZZLE)
    for row, solution in zip(rows, solved, strict=True):
        assert solution == sudoku.solve(row[1])
        assert (solution is None) == (row[2] == "0")
        if row[2] == "1":
            assert solution.unique and str(solution) == row[3] and sudoku.check(row[3], row[1])


@pytest.mark.parametrize(
    ("rule", "string"),
    [
        ("diagonal, anti-king", ".Diagonal~1.Diagonal~-1.AntiKing"),
        (rules.all_of(rules.strict_xv(), rules.x("r1c1", (0, 1))), ".And.StrictXV.X~R1C1~R1C2.End"),
        (rules.any_of(rules.odd("r1c1"), rules.even("r1c1")), ".Or.~R1C1_1_3_5.~R1C1_2_4_6.End"),
        (rules.digits([1, 2], (0, 0)), ".~R1C1_1_2"),
        (rules.column_index("r1c1"), ".Indexing~C~R1C1"),
        (rules.row_index("r1c1"), ".Indexing~R~R1C1"),
        (rules.difference("r1c1", "r1c2"), ".WhiteDot~R1C1~R1C2"),
        (rules.ratio("r1c1", "r1c2"), ".BlackDot~R1C1~R1C2"),
        (rules.v("r1c1", "r1c2"), ".V~R1C1~R1C2"),
        (rules.greater_than("r1c2", "r1c1"), ".GreaterThan~R1C2~R1C1"),
        (rules.cage(7, [(0, 0), "r1c2", (0, 2)]), f".Cage~7~{THREE}"),
        (rules.total(1, "r1c1 r1c2", [2, -1]), ".Sum~1_=_2_-1~R1C1~R1C2"),
        (rules.quad([1, 2], "r1c1 r1c2 r2c1 r2c2"), ".Quad~R1C1~1~2"),
        (rules.same_values("r1c1", "r3c3"), ".SameValues~2~R1C1~R3C3"),
        (rules.arrow("r1c1", "r1c2, r1c3"), f".Arrow~{THREE}"),
        (rules.whisper(ROW[:14], by=3), f".Whisper~3~{THREE}"),
        (rules.modular(3, ROW[:14]), f".Modular~3~{THREE}"),
        (rules.little_killer(5, "r5c1 r6c2"), ".LittleKiller~5~R5C1"),
        (rules.sandwich(5, ROW), ".Sandwich~5~R1"),
        (rules.x_sum(5, ROW), ".XSum~R1~5"),
        (rules.skyscraper(2, ROW), ".Skyscraper~R1~2"),
        (rules.regex("12|4.", "r1c1 r1c2"), ".Regex~MTJ8NC4~R1C1~R1C2"),
        *(
            (getattr(rules, name)(ROW[:14]), f".{name.title().replace('_', '')}~{THREE}")
            for name in [
                "all_different",
                "thermo",
                "double_arrow",
                "renban",
                "palindrome",
                "between",
                "zipper",
                "entropic",
            ]
        ),
        (rules.region_sum_line(ROW[:14]), f".RegionSumLine~{THREE}"),
    ],
)
def test_each_rule_is_the_one_that_iss_means(rule, string):
    assert Variant(6, rule) == Variant(".Shape~6x6" + string)


def test_functions_make_rules():
    line, every = "r1c1 r2c3 r4c4", list(sudoku.solutions(Variant(4)))
    add = rules.automaton(0, lambda n, d: n + d if n + d <= 6 else None, lambda n: n == 6, line, side=4)
    for rule, holds in [
        (rules.pair(lambda a, b: a < b + 2, line), lambda a, b, c: a < b + 2 and b < c + 2),
        (rules.all_pairs(lambda a, b: a + b != 5, line), lambda a, b, c: 5 not in (a + b, a + c, b + c)),
        (add, lambda a, b, c: a + b + c == 6),
    ]:
        expected = [grid for grid in every if holds(grid[0][0], grid[1][2], grid[3][3])]
        assert expected and list(sudoku.solutions(Variant(4, rule))) == expected
    with pytest.raises(ValueError, match="side=9"):
        Variant(9, add)
    strict = Variant(4, rules.strict_difference(), rules.strict_ratio())
    assert strict == Variant(".Shape~4x4.StrictKropki")


def test_a_jigsaw_has_no_boxes():
    rows = [rules.region([(row, column) for column in range(5)]) for row in range(5)]
    assert sudoku.count(Variant(4, boxes=False)) == 576
    puzzle = Variant(5, *rows, "anti-knight")
    solution = sudoku.solve(puzzle)
    assert pickle.loads(pickle.dumps((puzzle, solution))) == (puzzle, solution)
    assert sudoku.check(str(solution), puzzle) and sudoku.check(solution.tolist(), puzzle)
    assert puzzle.rules == ["jigsaw region"] * 5 + ["anti-knight"] and Variant(puzzle.link) == puzzle


def test_candidates_traces_and_flaws():
    for puzzle in [LOOSE, "12..34..........", "11.............."]:
        found = list(sudoku.solutions(puzzle))
        seen = [[{grid[row][column] for grid in found} for column in range(4)] for row in range(4)]
        assert sudoku.candidates(puzzle) == seen
    assert turnback.Search(sudoku.textbook(LOOSE)).count() == sudoku.count(LOOSE)
    assert "thermometer: r1c1 and r1c2" in str(sudoku.check("2134342112434312", LOOSE))
    assert "thermometer: r1c1 and r1c2" in sudoku.explain(LOOSE + ".~R1C1_2~R1C2_1")
    for ask in (sudoku.count, sudoku.candidates):
        with pytest.raises(turnback.Stopped):
            ask(Variant(16, "anti-knight", "anti-consecutive", "windoku"), timeout=0.01)


def test_prose_is_warned_of_unless_the_puzzle_is_unique():
    def with_prose(line):
        cells = [{} if symbol == "." else {"value": symbol, "given": True} for symbol in line]
        return json.dumps(
            {"ruleset": "Knights differ.", "grid": [cells[at : at + 4] for at in range(0, 16, 4)]}
        )

    asks = [sudoku.solve, sudoku.explain, sudoku.count, sudoku.candidates, sudoku.solutions]
    for ask in [*asks, lambda puzzle: sudoku.solve_many([puzzle])]:
        with pytest.warns(UserWarning, match="prose") as caught:
            ask(with_prose("...24.......2..."))
        assert caught[0].filename == __file__
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            ask(with_prose("...24......12..."))


def test_what_cannot_be_honoured_is_refused():
    for ask in (sudoku.rate, sudoku.hint, sudoku.Grid):
        for puzzle in (LOOSE, Variant(PUZZLE, "windoku")):
            with pytest.raises(ValueError, match="this is a variant"):
                ask(puzzle)
    for make, why in [
        (lambda: Variant(".Knot~R1C1"), "unknown rule Knot"),
        (lambda: Variant(9, "killer"), "no rule of the whole grid"),
        (lambda: Variant(4, rules.thermo("r1c1 r5c1")), "r5c1 is outside"),
        (lambda: Variant(4, rules.cage(-1, "r1c1")), "-1 is out of range"),
        (lambda: rules.thermo("a1 a2"), "names no cells"),
        (lambda: rules.automaton(0, lambda n, d: n + d, bool, ROW), "4096 states"),
    ]:
        with pytest.raises(ValueError, match=why):
            make()


def test_ordinary_files():
    [grid] = sudoku.read(FILES / "ordinary/plus_blanks.csv", blank="+")
    assert grid == sudoku.Grid((FILES / "ordinary/plus_blanks.csv").read_text(), blank="+")
    assert sudoku.solve(grid).unique
    assert list(sudoku.read(FILES / "ordinary/pandas-default.csv")) == [sudoku.Grid(PUZZLE)]
    assert [sudoku.count(grid) for grid in sudoku.read(FILES / "ordinary/hash-ids.txt")] == [1, 1, 0]
