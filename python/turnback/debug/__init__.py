"""Finds the mistake in a learner's backtracking program. Run `turnback debug FILE`, or call `diagnose`.

Those two are the interface; the modules are internal. In the order of the work:

    program/              reads the file, lists the ways to call it, and runs one under a budget
    exercises/            the inputs and the right answers; notations/ has the ways to write them
    views, judging        read what came out, and compare it with the right answer
    examining, choosing   find the exercise and the way of calling that were meant
    causes/, diagnosis    try small repairs on a copy, and watch every call
    doubts, answer        decide whether the finding is sure enough to be told
    child, page, report   run all this in a process of its own, and show the result
"""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from turnback.debug.finding import Finding, UsageError

if TYPE_CHECKING:
    from turnback import Page

__all__ = ["Diagnosis", "diagnose"]


@dataclass(frozen=True)
class Diagnosis(Finding):
    """The verdict on a program. A notebook shows its page inline."""

    problem: str | None = None
    fix: str | None = field(default=None, repr=False)
    """The repair that made every answer right, as a diff."""
    page: "Page | None" = field(default=None, repr=False)

    def _repr_html_(self) -> str | None:
        return self.page._repr_html_() if self.page else None


def diagnose(
    program: Any,
    *,
    problem: str | None = None,
    entry: str | None = None,
    reference: str | os.PathLike[str] | None = None,
) -> Diagnosis:
    """Name the mistake in a function, a class or a file. The options are those of `turnback debug`.

    Raises `ValueError` if the debugger cannot tell what the program is meant to do, or how to call it.
    """
    # These need processes and native code, which a browser lacks.
    from turnback.debug import child, notebooks, report

    job = child.Job(problem, entry, Path(reference) if reference else None, wants_recording=True)
    if isinstance(program, str | os.PathLike):
        answer = job.answer_for(Path(program))
    else:
        answer = job.answer_for(Path(f"{getattr(program, '__name__', '')}.py"), notebooks.text_of(program))
    if "error" in answer:
        raise UsageError(answer["error"])
    return Diagnosis(
        **answer["finding"], problem=answer["problem"], fix=answer["fix"], page=report.page(answer)
    )
