"""Sudoku, from 4x4 to 25x25: solve, count, check, generate, rate, hint and print.

A puzzle may be a `Grid`, text in any layout that the command reads, a list of rows, or a NumPy array.
One with further `rules` is a `Variant`, or its text.
"""

from turnback.sudoku import rules
from turnback.sudoku._grid import Grid, Solution
from turnback.sudoku._many import Solved, solve_many
from turnback.sudoku._play import Hint, Mistake, Rating, booklet, generate, hint, hints, mistakes, rate
from turnback.sudoku._solve import candidates, check, count, explain, solutions, solve, textbook
from turnback.sudoku._variant import Variant, read

__all__ = [
    "Grid",
    "Hint",
    "Mistake",
    "Rating",
    "Solution",
    "Solved",
    "Variant",
    "booklet",
    "candidates",
    "check",
    "count",
    "explain",
    "generate",
    "hint",
    "hints",
    "mistakes",
    "rate",
    "read",
    "rules",
    "solutions",
    "solve",
    "solve_many",
    "textbook",
]
