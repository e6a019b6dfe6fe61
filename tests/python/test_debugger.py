"""The debugger's findings, on programs whose mistakes are known."""

import os
import re
import subprocess
import sys

import pytest
from learner_programs import HERE, program, programs, styles, whole_files
from turnback.debug.answer import answer
from turnback.debug.exercises import EXERCISES
from turnback.debug.finding import Finding

COUNTER = (HERE / "learners/p08.py").read_text()


def finding_on(text, problem=None, entry=None):
    found = answer(text, "learner.py", problem, entry)
    assert "finding" in found, found["error"]
    return Finding(**found["finding"])


# To save time, only every fifth variant is tried, unless TURNBACK_ALL_LEARNERS is set.
STEP = 1 if os.environ.get("TURNBACK_ALL_LEARNERS") else 5
STYLES = [sample for index, sample in enumerate(styles()) if sample.kind == "correct" or index % STEP == 0]


@pytest.mark.parametrize("sample", [*whole_files(), *STYLES], ids=lambda sample: sample.name)
def test_names_the_mistake(sample):
    finding = finding_on(sample.text, sample.problem)
    assert finding.kind == sample.kind, finding.message
    assert sample.variable in ("-", finding.variable)
    assert sample.smallest_n in ("-", str(finding.smallest_n))


@pytest.mark.parametrize("sample", [*whole_files()][1::6], ids=lambda sample: sample.name)
def test_takes_the_named_entry(sample):
    assert finding_on(sample.text, sample.problem, sample.entry).kind == sample.kind


@pytest.mark.parametrize("row", programs(), ids=lambda row: row["file"])
def test_finds_the_exercise_and_the_line(row):
    is_refused = row["kinds"] == "refused"
    found = answer(program(row["file"][:-3]), "learner.py", row["problem"] if is_refused else None)
    if is_refused:
        assert "--entry" in found["error"]
        return
    finding = Finding(**found["finding"])
    assert found["problem"] == row["problem"] and f"taken to be {row['problem']}" in finding.message
    assert finding.kind in row["kinds"].split("|"), finding.message
    assert finding.kind in ("correct", "late-check") or str(finding.line or "-") in row["lines"].split("|")
    assert bool(found["fix"]) == (finding.kind not in ("correct", "unknown") and row["file"] != "h36.py")


def test_every_puzzle_has_one_solution():
    sudoku = next(exercise for exercise in EXERCISES if exercise.name == "sudoku")
    assert {len(case.solutions) for case in sudoku.cases} == {1}


def test_says_what_is_left_set():
    finding = finding_on(COUNTER.replace("backslash[j - i] = True", "pass"), "queens")
    assert (finding.line, finding.variable, finding.smallest_n) == (15, "backslash", 4)
    assert finding.message.startswith("4 queens: expected 2, got 0. Line 15 sets backslash[")
    assert "lines 17 to 18 clear straight and slash, but not backslash" in finding.message


def test_notes_an_index_that_wraps_round():
    finding = finding_on(COUNTER, "queens")
    assert finding.kind == "correct"
    assert re.search(r"line 12, the index in backslash\[j - i\] was -\d", finding.message)
    assert "Note" not in finding_on((HERE / "learners/p21.py").read_text(), "queens").message


@pytest.mark.parametrize("name", ["Solution", "Other"])
def test_judges_each_attempt(name):
    both = COUNTER.replace("total += ", "total = ") + COUNTER.replace("Solution", name)
    finding = finding_on(both)
    assert (finding.kind, finding.line) == ("missing-return", 16)
    assert re.search(r"on line 2: missing-return", finding.message) and ": correct" in finding.message


TIMED = "from timeit import default_timer\nstart = default_timer()\n{}\nprint(default_timer() - start)\n"
COLOURS = """
def paint(graph, colours, m, at):
    for colour in range(1, m + 1):
        if at < len(graph) and all(colours[b] != colour for b in range(at) if graph[at][b]):
            colours[at] = colour
            if paint(graph, colours, m, at + 1):
                return True
            colours[at] = 0
    return at == len(graph)

graph = [[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]]
colours = [0] * len(graph)
paint(graph, colours, 3, 0)
print(colours)
"""
INKS = """
def colouring(graph, m, inks, v):
    if v == len(graph):
        return True
    for ink in range(1, m + 1):
        if all(not graph[v][u] or inks[u] != ink for u in range(len(graph))):
            inks[v] = ink
            if colouring(graph, m, inks, v + 1):
                return True
            inks[v] = 0
    return False

graph, m = [[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]], 3
inks = [0] * len(graph)
print(inks if colouring(graph, m, inks, 0) else "No solution")
"""
BRACKETS = """
def brackets(text, opened, closed, n):
    if closed == n:
        print(text)
        return
    if opened < n:
        brackets(text + "(", opened + 1, closed, n)
    if closed < opened:
        brackets(text + ")", opened, closed + 1, n)
"""
SHOW = 'brackets("", 0, 0, n)'
ROWS = """
def combinations(n, k, start, chosen):
    if len(chosen) == k:
        print(*chosen)
    for item in range(start, n + 1):
        combinations(n, k, item + 1, [*chosen, item])

for number, (n, k) in enumerate([(4, 2), (5, 3)]):
    print("Test", number)
    combinations(n, k, 1, [])
"""


@pytest.mark.parametrize(
    "text",
    [
        f"{BRACKETS}for n in range(4, 5): {SHOW}",
        f"{BRACKETS}for n in (1, 4, 5): {SHOW}",
        f"{BRACKETS}for n in range(1, int(input()) + 1): {SHOW}",
        f"{BRACKETS}n = 1\nwhile n < 5: {SHOW}; n += 1",
        f"{BRACKETS}n = 2; {SHOW}\nn = 4; {SHOW}",
        f"{BRACKETS}n = 3; {SHOW}".replace(
            "    if closed == n", '    print("now at", text)\n    if closed == n'
        ),
    ],
)
def test_further_inputs_and_a_trace_are_no_part_of_the_answer(text):
    assert finding_on(text).kind == "correct"
    finding = finding_on(text.replace("opened < n", "opened < n - 1"))
    assert "opened < n" in text.split("\n")[finding.line - 1] and finding.kind == "unsafe-pruning"


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        INKS,
        INKS.replace("inks = [0]", 'print("Colours:", m)\ninks = [0]'),
        re.sub(r"graph, m = .*", "graph, m = eval(input())", INKS),
        TIMED.format(program("q_refuses_small_n")),
        COLOURS,
        program("h08").replace("        ret = []", "        ret = []\n        assert min(candidates) > 1"),
        program("h20").replace("return snake([], letters)", "return 1 if snake([], letters) else -1"),
        "from sys import *\nfrom math import *\n" + program("h07"),
    ],
)
def test_passes_habits_of_real_programs(text):
    assert finding_on(text).kind == "correct"


@pytest.mark.parametrize(
    "text",
    [
        # The subsets of k numbers that add up to n, and one permutation by its rank.
        program("h12")
        .replace("comb(", "combination_sum3(")
        .replace("n + 1", "10")
        .replace("o.append(b[:])", "o.extend([b[:]] * (sum(b) == n))"),
        "def nth_permutation(n, k):\n    return [*itertools.permutations(range(1, n + 1))][k - 1]\n",
    ],
)
def test_does_not_blame_a_kindred_exercise(text):
    assert "--problem" in answer(text, "learner.py")["error"]


def test_finds_a_colour_left_behind_by_a_yes_or_no():
    finding = finding_on(program("h18").replace("self.ink[land] = None", "pass"))
    assert (finding.kind, finding.variable) == ("missing-undo", "self.ink")


def test_says_which_search_it_left_out():
    assert "Not judged: g();" in finding_on(COUNTER + program("h10").replace("g(n, s=", "g(n, x, s=")).message


def test_an_empty_file_is_no_exercise():
    assert "cannot tell which exercise" in answer("", "learner.py")["error"]


def test_a_blank_board_does_not_fix_the_size():
    text = program("q_dropped_result").replace("[[0] * N for _ in range(N)]", str([[0] * 4] * 4))
    text = text.replace("fill(grid, r + 1)", "if fill(grid, r + 1): return True")
    assert "n = 1 to 8" in finding_on(text).message
    assert finding_on(text.replace("abs(x - c)", "c - x")).kind == "weak-check"


def test_a_slow_import_is_no_endless_loop(tmp_path, monkeypatch):
    slow = "import time\nend = time.process_time() + 1\nwhile time.process_time() < end: pass\n"
    (tmp_path / "large_library.py").write_text(slow)
    monkeypatch.syspath_prepend(tmp_path)
    assert finding_on("import large_library\n" + COUNTER, "queens").kind == "correct"


def test_a_handler_cannot_switch_the_limits_off():
    stubborn = "def queens(n):\n    while True:\n        try:\n            n += 0\n        except:\n"
    assert finding_on(stubborn + "            pass\n").kind == "endless"


def test_needs_no_native_module(tmp_path):
    """As in a browser."""
    (tmp_path / "turnback").mkdir()
    (tmp_path / "turnback/debug").symlink_to(os.path.dirname(sys.modules["turnback.debug"].__file__))
    (tmp_path / "turnback/__init__.py").touch()
    code = "import json, sys; sys.modules['subprocess'] = None; from turnback.debug.answer import answer\n"
    code += "print(json.dumps(answer(sys.stdin.read(), 'a.py', wants_recording=True)))"
    run = subprocess.run(
        [sys.executable, "-c", code], input=program("p_pop"), text=True, stdout=-1, cwd=tmp_path
    )
    assert '"kind": "missing-undo"' in run.stdout and '"calls": [{' in run.stdout
