"""The debugger as people meet it: the command, a class at once, a teacher's solution, and notebooks."""

import csv
import json
import linecache
import signal
import subprocess
import sys
import time

import pytest
from learner_programs import HERE, program
from turnback.debug import diagnose

COUNTER = (HERE / "learners/p08.py").read_text()
COMMAND = [sys.executable, "-m", "turnback", "debug"]
KEYS = ["kind", "smallest_n", "variable", "line", "message"]
EATER = "def queens(n):\n    text = 'x'\n    while True:\n        text += text\n"
KILLER = "import os\ndef queens(n):\n    os._exit(7)\n    return queens(n)\n"

REFERENCE = """
INPUTS = [(1,), (2,), (3,), (4,)]

def compositions(n):
    return [[first, *rest] for first in range(1, n + 1) for rest in compositions(n - first)] or [[]]
"""
COMPOSITIONS = """
def ways(total):
    found, parts = [], []
    def go(left):
        if left == 0:
            found.append(parts[:])
        for part in range(left, 0, -1):
            parts.append(part)
            go(left - part)
            parts.pop()
    go(total)
    return found
"""


@pytest.fixture
def debug(tmp_path):
    def run(files, *options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        return subprocess.run([*COMMAND, *options], cwd=tmp_path, capture_output=True)

    return run


def test_json_and_exit_status(debug):
    right = debug({"a.py": "import os\nos.write(1, b'noise')\n" + COUNTER}, "a.py", "--format", "json")
    finding = json.loads(right.stdout)
    assert (right.returncode, finding["kind"], finding["problem"]) == (0, "correct", "queens")
    wrong = debug({}, HERE / "learners/p12.py", "--problem", "queens", "--format", "json")
    finding = json.loads(wrong.stdout)
    assert list(finding) == KEYS
    assert (wrong.returncode, [*finding.values()][:4]) == (1, ["missing-undo", 4, "down_used", 13])


@pytest.mark.parametrize(
    ("text", "options", "advice"),
    [
        ("x = 1\n", [], "--problem"),
        (
            "import absent_module\n" + program("h03").replace("bag.copy", "absent_module.f"),
            [],
            "absent_module",
        ),
        (COUNTER, ["--entry", "solve"], "it has Solution.totalNQueens"),
        (COUNTER, ["--html", "a.py"], "overwrite"),
        (COUNTER, ["--reference", "a.py"], "needs one public function"),
        (COUNTER, ["a.py", "--html", "b.html"], "one file"),
    ],
)
def test_bad_usage(debug, text, options, advice):
    result = debug({"a.py": text}, "a.py", *options)
    assert (result.returncode, result.stdout) == (2, b"")
    assert advice in result.stderr.decode() and b"Traceback" not in result.stderr


def test_the_fix_is_a_diff_and_the_file_stays(debug, tmp_path):
    text = program("h15").replace("\n", "\r\n")
    result = debug({"a.py": text}, "a.py", "--fix")
    changes = [line for line in result.stdout.split(b"\n") if line[:2] in (b"- ", b"+ ")]
    old = b"-    return stack.count(')') <= stack.count('(')\r"
    assert changes == [old, old.replace(b"<=", b"<").replace(b"-", b"+")]
    assert (tmp_path / "a.py").read_bytes() == text.encode()


def test_a_reference_sets_any_exercise(debug):
    files = {
        "ref.py": REFERENCE,
        "right.py": COMPOSITIONS,
        "wrong.py": COMPOSITIONS.replace("parts.pop()", ""),
    }
    result = debug(files, ".", "--reference", "ref.py", "--format", "json")
    right, wrong = map(json.loads, result.stdout.splitlines())
    assert (right["file"], right["kind"]) == ("right.py", "correct")
    assert [wrong[key] for key in KEYS[:4]] == ["missing-undo", 2, "parts", 8]
    ordered = debug({"ref.py": REFERENCE + "ORDERED = True"}, "right.py", "--reference", "ref.py")
    assert ordered.returncode == 1 and b"The order is wrong" in ordered.stdout


def test_one_bad_program_costs_only_its_own_row(debug):
    texts = {"=1+1.py": program("h03"), "b/eater.py": EATER, "killer.py": KILLER, "syntax.py": "def f(n:\n"}
    result = debug({**texts, "z.py": "x = 1", "notes.txt": ""}, ".", "--format", "csv")
    header, *rows = csv.reader(result.stdout.decode().splitlines())
    assert header == ["file", *KEYS, "problem"]
    assert [row[0] for row in rows] == ["'=1+1.py", "b/eater.py", "killer.py", "syntax.py", "z.py"]
    assert [row[1] for row in rows] == ["correct", "endless", "crash", "crash", "refused"]
    assert (result.returncode, result.stderr) == (2, b"5 files: 2 crash, 1 correct, 1 endless, 1 refused\n")


def test_a_signal_ends_a_class_and_says_so(tmp_path):
    stuck = "import threading\ndef queens(n):\n    threading.Event().wait()\n    return queens(n)\n"
    for name, text in {"a.py": program("h03"), "b.py": stuck}.items():
        (tmp_path / name).write_text(text)
    with subprocess.Popen([*COMMAND, "."], cwd=tmp_path, stdout=-1, stderr=-1, text=True) as process:
        assert process.stdout.readline().split()[:2] == ["a.py", "correct"]
        time.sleep(0.1)
        process.send_signal(signal.SIGTERM)
        assert process.wait(20) == 3
        assert process.stderr.read() == "interrupted after 1 of 2 files: 1 correct\n"


def test_reads_a_notebook_file(debug):
    cells = [("markdown", "# Title"), ("code", "%pip install x\n!ls"), ("code", program("h33"))]
    notebook = {"cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]}
    result = debug({"a.ipynb": json.dumps(notebook)}, "a.ipynb")
    assert result.stdout.startswith(b"a.ipynb:5: shared-list")
    assert debug({"a.ipynb": "{"}, "a.ipynb").returncode == 2


@pytest.mark.parametrize(
    ("name", "passed", "kind"), [("h22", "n_queens", "missing-undo"), ("h16", "Solution", "shared-list")]
)
def test_takes_a_function_or_a_class_from_a_cell(name, passed, kind, monkeypatch):
    text, scope = program(name), {"List": list}
    monkeypatch.setitem(linecache.cache, "<cell>", (len(text), None, text.splitlines(True), "<cell>"))
    exec(compile(text, "<cell>", "exec"), scope)
    diagnosis = diagnose(scope[passed])
    assert diagnosis.kind == kind and diagnosis.fix
    assert diagnosis._repr_html_().startswith("<iframe")
