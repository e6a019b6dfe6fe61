"""The installed command, Ctrl-C, and the GIL."""

import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from turnback import queens, sudoku

COMMAND = Path(sysconfig.get_path("scripts"), "turnback")


def test_the_command_agrees_with_the_package():
    printed = subprocess.check_output(
        [COMMAND, "sudoku", "generate", "--count", "3", "--seed", "5"], text=True
    )
    assert printed.split() == [str(grid) for grid in sudoku.generate(3, seed=5)]
    assert subprocess.run([COMMAND, "queens", "solve", "3"], capture_output=True).returncode == 1


@pytest.mark.parametrize(("stop", "status"), [("close", 0), ("interrupt", 3)])
def test_the_command_ends_as_the_binary_does(stop, status):
    with subprocess.Popen([COMMAND, "queens", "list", "20"], stdout=-1, stderr=-1, text=True) as process:
        process.stdout.readline()
        if stop == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert process.wait(60) == status
        assert "Traceback" not in process.stderr.read()


@pytest.mark.parametrize(
    "call",
    [
        "queens.count(24)",
        "next(queens.solutions(300))",
        "sudoku.count('.' * 81)",
        "Search(queens.textbook(30)).count()",
        "parens.rank('()' * 100_000)",
        "parens.unrank(100_000, 7**70_000)",
    ],
)
def test_long_calls_answer_ctrl_c(call):
    # The timer is a Python thread, so it fires only if the call has released the GIL.
    script = f"""
import signal, threading
from turnback import *
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "interrupted\n"


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_dropped_iterator_stops_its_thread():
    def threads():
        return len(list(Path("/proc/self/task").iterdir()))

    before = threads()
    solutions = queens.solutions(300)
    assert threads() > before
    del solutions
    deadline = time.monotonic() + 60
    while threads() > before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_numpy_is_optional():
    script = "import sys, turnback; turnback.sudoku.solve_many(['.' * 81]); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
