"""Runs the documentation's `pycon` blocks, a page at a time, and the debugger's example."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_the_debugger_example(tmp_path):
    page = ROOT / "docs/debugger.md"
    (tmp_path / "mine.py").write_text(blocks(page, "python")[0])
    command, _, expected = blocks(page, "text")[0].partition("\n")
    arguments = ["-m", *command.removeprefix("$ ").split()]
    assert subprocess.run([sys.executable, *arguments], cwd=tmp_path, stdout=-1, text=True).stdout == expected
