"""What the debugger reports."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

Kind = Literal[
    "correct",
    "missing-undo",
    "shared-list",
    "late-check",
    "missing-return",
    "unsafe-pruning",
    "weak-check",
    "stops-early",
    "crash",
    "endless",
    "unknown",
]


@dataclass(frozen=True)
class Finding:
    """The verdict on a program. Its fields are the keys of the JSON output."""

    kind: Kind
    smallest_n: int | None = None
    variable: str | None = None
    line: int | None = None
    message: str = ""


@dataclass(frozen=True)
class Cause:
    """Why a program is wrong."""

    kind: Kind
    explanation: str
    line: int | None = None
    variable: str | None = None
    call: int | None = None
    """The first call that goes wrong, by its index in the recording."""
    place: str | None = None
    """The item that the explanation names, such as `grid[3][5]`."""


class UsageError(ValueError):
    """The debugger cannot do what it was asked. This says nothing about the program."""


Answer = dict[str, Any]
"""JSON data: `error`; or `finding`, `problem`, `fix` and `recording`, of which the last three may be None."""


def found(finding: Finding, problem: str | None = None, fix: str | None = None) -> Answer:
    return {"finding": asdict(finding), "problem": problem, "fix": fix, "recording": None}


def unreadable(error: SyntaxError | ValueError) -> Answer:
    line = getattr(error, "lineno", None)
    place = f" (line {line})" if line else ""
    return found(
        Finding(
            "crash", line=line, message=f"Python cannot read the file: {getattr(error, 'msg', error)}{place}."
        )
    )


def listed(words: Sequence[str], most: int = 3) -> str:
    """The words as a phrase: "a", "a and b", "a, b, c and 4 more"."""
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
