"""What was released keeps working: the program and the checkpoints in `tests/released`."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released"


def test_the_program_runs():
    assert subprocess.check_output([sys.executable, RELEASED / "compat.py"], text=True) == "compat.py: ok\n"


def test_checkpoints_resume(tmp_path):
    rows = [
        line.split("\t") for line in (RELEASED / "checkpoints/resume.tsv").read_text("utf-8").splitlines()
    ]
    [(file, command, output, _)] = [row for row in rows if row[1].startswith("python")]
    shutil.copy(RELEASED / "checkpoints" / file, tmp_path)
    arguments = [sys.executable, *shlex.split(command)[1:]]
    assert subprocess.check_output(arguments, cwd=tmp_path, text=True) == output + "\n"
