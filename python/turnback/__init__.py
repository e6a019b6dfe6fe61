"""Backtracking search: check, choose, explore, undo.

`queens`, `sudoku` and `parens` are fast solvers, and `cover` is one for a problem that you state as data.
`Search` runs, audits and draws any problem of your own.
`turnback.debug` finds the mistake in a program that you have already written.
"""

from turnback import cluster, cover, parens, queens, sudoku
from turnback._native import VERSION
from turnback._results import (
    Audit,
    CheckpointError,
    Estimate,
    Interval,
    Mistake,
    Page,
    Report,
    Stats,
    Stopped,
)
from turnback._search import Problem, Search, Textbook, compare

__version__ = VERSION
__all__ = [
    "Audit",
    "CheckpointError",
    "Estimate",
    "Interval",
    "Mistake",
    "Page",
    "Problem",
    "Report",
    "Search",
    "Stats",
    "Stopped",
    "Textbook",
    "cluster",
    "compare",
    "cover",
    "parens",
    "queens",
    "sudoku",
]
