"""Answers as text, rows and pages."""

import csv
import io
import json
import textwrap
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from turnback import Page, _native
from turnback.debug.finding import Answer, Finding

Row = dict[str, object]
REFUSED = "refused"
"""The kind in the row of a file that could not be judged."""


def row_of(answer: Answer, extras: Iterable[str]) -> Row:
    refusal = {**asdict(Finding("unknown", message=answer.get("error", ""))), "kind": REFUSED}
    return {**answer.get("finding", refusal), **{key: answer.get(key) for key in extras}}


def status_of(row: Row) -> int:
    return {"correct": 0, REFUSED: 2}.get(str(row["kind"]), 1)


def _place(file: Path, row: Row) -> str:
    return f"{file}:{row['line']}" if row["line"] else str(file)


def paragraph(file: Path, row: Row) -> str:
    message = textwrap.fill(_printable(row["message"]), 100, break_on_hyphens=False)
    return f"{_place(file, row)}: {row['kind']}\n{message}"


def table_line(file: Path, row: Row, width: int) -> str:
    return _printable(f"{_place(file, row):{width + 5}}  {row['kind']:14}  {row['message']}")


def _printable(text: object) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(text))


def csv_line(cells: Iterable[object]) -> str:
    """A text that a spreadsheet would take for a formula gets an apostrophe before it."""
    line = io.StringIO()
    is_formula = ("=", "+", "-", "@", "\t", "\r", "\n")
    guarded = (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(is_formula) else cell
        for cell in cells
    )
    csv.writer(line).writerow(guarded)
    return line.getvalue().removesuffix("\r\n")


def summary(rows: Iterable[Row], files: int) -> str:
    kinds = Counter(row["kind"] for row in rows)
    counts = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    done = "" if kinds.total() == files else f"interrupted after {kinds.total()} of "
    return f"{done}{files} file{'s' * (files != 1)}: {counts}".removesuffix(": ")


def page(answer: Answer) -> Page | None:
    if not answer.get("recording"):
        return None
    text = json.dumps(answer["recording"], ensure_ascii=False).encode(errors="replace").decode()
    return Page(*_native.calls_page(text))
