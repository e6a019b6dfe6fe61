import copy
import pickle

import numpy
import pytest
from turnback import Stopped, sudoku

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SEVERAL = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58"
CLASHING = "11" + "." * 79


def rows(text, cell=lambda symbol: int(symbol.replace(".", "0"))):
    return [[cell(symbol) for symbol in text[start : start + 9]] for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    "puzzle",
    [
        PUZZLE,
        rows(PUZZLE),
        rows(PUZZLE, str),
        rows(PUZZLE, lambda symbol: None if symbol == "." else int(symbol)),
        ["".join(row) for row in rows(PUZZLE, str)],
        list(PUZZLE),
        numpy.array(rows(PUZZLE)),
        numpy.array(rows(PUZZLE), float).ravel(),
        sudoku.Grid(PUZZLE).draw(),
    ],
)
def test_every_form_of_a_puzzle(puzzle):
    solution = sudoku.solve(puzzle)
    assert (str(solution), solution.unique, solution.tolist()) == (SOLUTION, True, rows(SOLUTION))


@pytest.mark.parametrize("cell", [10, -1, 256, "x", "", " ", "²", 1.5, float("nan"), True, False, [], 10**30])
def test_a_bad_cell_is_named_and_never_a_blank(cell):
    puzzle = rows(PUZZLE)
    puzzle[1][2] = cell
    with pytest.raises(ValueError, match=r"r2c3, at \[1\]\[2\]"):
        sudoku.solve(puzzle)
    with pytest.raises(ValueError, match="puzzle at index 1: r2c3"):
        sudoku.solve_many([PUZZLE, puzzle])


def test_bad_shapes_and_text():
    with pytest.raises(ValueError, match="row 9 has 8 cells"):
        sudoku.solve([*rows(PUZZLE)[:8], [0] * 8])
    with pytest.raises(ValueError, match="r1c3"):
        sudoku.solve(PUZZLE.replace(".", "z", 1))
    with pytest.raises(TypeError):
        sudoku.solve_many(PUZZLE)


def test_verdicts():
    assert sudoku.solve(CLASHING) is None and "r1c1" in sudoku.explain(CLASHING)
    assert not sudoku.solve(SEVERAL).unique and sudoku.explain(PUZZLE) is None
    found = [str(grid) for grid in sudoku.solutions(SEVERAL)]
    assert found == sorted(set(found)) and len(found) == sudoku.count(SEVERAL) == 26
    assert sudoku.check(SOLUTION, PUZZLE) and not sudoku.check(SOLUTION, SEVERAL) and not sudoku.check(PUZZLE)
    with pytest.raises(Stopped):
        sudoku.count("." * 81, timeout=0.05)


def test_grids_are_values():
    for grid in (sudoku.Grid(PUZZLE), sudoku.solve(SEVERAL), next(sudoku.generate(box=(4, 3), seed=1))):
        again = pickle.loads(pickle.dumps(grid))
        assert grid == again == copy.deepcopy(grid) and repr(again) == repr(grid) and len({grid, again}) == 1
        assert numpy.array(grid).tolist() == grid.tolist()
        assert grid._repr_html_().count("<td") == len(grid) ** 2


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u4", "i8", ">i4", "f4"])
def test_arrays_agree_with_lists(dtype):
    puzzles = numpy.array([rows(PUZZLE), rows(SEVERAL), rows(CLASHING)], dtype)
    before = puzzles.copy()
    grids, counts = sudoku.solve_many(puzzles)
    listed = sudoku.solve_many(iter([PUZZLE, SEVERAL, CLASHING]))
    assert counts.tolist() == [1, 2, 0] and listed[2] is None
    assert grids.tolist() == [listed[0].tolist(), listed[1].tolist(), rows(CLASHING)]
    assert (puzzles == before).all()
    assert (sudoku.solve_many(puzzles[::-1].transpose(0, 2, 1)).grids[2] == grids[0].T).all()


@pytest.mark.parametrize("cell", [10, -1, 256, 2**32, 0.5, numpy.nan])
def test_a_bad_cell_in_an_array_is_named(cell):
    puzzles = numpy.tile(numpy.array(rows(PUZZLE), type(cell)).ravel(), (9000, 1))
    puzzles[8999, 11] = cell
    with pytest.raises(ValueError, match="puzzle at index 8999: r2c3"):
        sudoku.solve_many(puzzles)


def test_arrays_of_every_size():
    assert sudoku.solve_many(numpy.zeros((0, 81), int)).grids.shape == (0, 81)
    assert sudoku.solve_many(numpy.zeros((2, 4, 4), int)).counts.tolist() == [2, 2]
    grids, counts = sudoku.solve_many(numpy.tile(rows(PUZZLE), (20_000, 1, 1)))
    assert (grids == rows(SOLUTION)).all() and (counts == 1).all()
    with pytest.raises(ValueError, match="shape"):
        sudoku.solve_many(numpy.array(rows(PUZZLE)))


def test_reading_stops_at_a_damaged_record(tmp_path):
    (tmp_path / "few.txt").write_text(f"{PUZZLE}\n{PUZZLE[:-1]}\n{PUZZLE}\n")
    grids = sudoku.read(tmp_path / "few.txt")
    assert next(grids) == sudoku.Grid(PUZZLE)
    with pytest.raises(ValueError, match=r"few\.txt.*2"):
        next(grids)
    with pytest.raises(FileNotFoundError):
        sudoku.read(tmp_path / "absent.txt")


def test_generate_and_rate():
    puzzles = list(sudoku.generate(5, seed=7, level="hard"))
    assert puzzles[:2] == list(sudoku.generate(2, seed=7, level="hard", threads=1))
    assert all(sudoku.solve(puzzle).unique and sudoku.rate(puzzle).level == "hard" for puzzle in puzzles)
    assert sudoku.rate(next(sudoku.generate(seed=1, rating=(4.2, 4.2)))).value == 4.2
    with pytest.raises(ValueError, match="more than one"):
        sudoku.rate(SEVERAL)
    with pytest.raises(ValueError, match="expert"):
        sudoku.generate(level="fiendish")


def test_clues_patterns_and_minimal_forms():
    def places(grid):
        return (numpy.array(grid) > 0).tolist()

    roomy = next(sudoku.generate(seed=1, level="easy", clues=range(38, 41), symmetry="rotational"))
    assert 38 <= numpy.count_nonzero(roomy) <= 40
    drawn = "".join("x" if cell else "." for row in roomy.tolist() for cell in row)
    assert places(next(sudoku.generate(seed=1, pattern=drawn))) == places(roomy)
    minimal = sudoku.minimize(roomy, symmetry="rotational", seed=1)
    assert sudoku.count(minimal) == 1 and numpy.count_nonzero(minimal) < 38
    assert (
        sudoku.canonical(numpy.array(minimal).T[::-1]) == sudoku.canonical(minimal) != sudoku.canonical(roomy)
    )
    with pytest.raises(ValueError, match="fewer than 17"):
        sudoku.generate(clues=16)


def test_variants_are_made_and_printed():
    killers = list(sudoku.generate(2, seed=1, rules="killer,diagonal"))
    assert all(sudoku.count(str(killer)) == 1 and "rising diagonal" in killer.rules for killer in killers)
    [own] = sudoku.generate(seed=1, box=(2, 3), rules=["jigsaw", sudoku.rules.thermo([(0, 0), (1, 1)])])
    assert sudoku.count(own) == 1 and {"thermometer", "jigsaw region"} == set(own.rules)
    assert sudoku.booklet([*killers, own, PUZZLE]).startswith(b"%PDF")
    with pytest.raises(ValueError, match="puzzle 2: cannot draw thermometer"):
        sudoku.booklet([PUZZLE, ".Thermo~R1C1~R5C5"])


def test_many_ratings_and_walks():
    puzzles = [PUZZLE, next(sudoku.generate(seed=1, box=(3, 4), level="easy"))]
    assert sudoku.rate_many(puzzles) == list(map(sudoku.rate, puzzles))
    assert sudoku.hints_many(puzzles, threads=2) == list(map(sudoku.hints, puzzles))
    with pytest.raises(ValueError, match="puzzle at index 1: more than one"):
        sudoku.rate_many([PUZZLE, SEVERAL])


def test_hints_lead_to_the_solution():
    grid = rows(PUZZLE)
    for row, column, digit in filter(None, (hint.placed for hint in sudoku.hints(PUZZLE))):
        grid[row][column] = digit
    assert grid == rows(SOLUTION) and sudoku.hint(PUZZLE, grid) is None
    assert sudoku.hint(PUZZLE) == sudoku.hints(PUZZLE)[0]
    assert [mistake.cells for mistake in sudoku.mistakes(PUZZLE, PUZZLE.replace(".", "1", 1))] == [[(0, 2)]]


def test_booklet():
    assert sudoku.booklet(sudoku.generate(3, seed=1), paper="letter", per_page=2).startswith(b"%PDF")
    with pytest.raises(ValueError, match=r"10,?000"):
        sudoku.booklet(iter(lambda: PUZZLE, None))
