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


@pytest.mark.parametrize("sample", [*whole_files()][1::4], ids=lambda sample: sample.name)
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
