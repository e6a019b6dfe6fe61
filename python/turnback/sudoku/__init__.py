"""Sudoku, from 4x4 to 25x25: solve, count, check, generate, rate, hint and print.

A puzzle may be a `Grid`, text in any layout that the command reads, a list of rows, or a NumPy array.
One with further `rules` is a `Variant`, or its text.
"""

from turnback.sudoku import rules
from turnback.sudoku._grid import Grid, Solution
from turnback.sudoku._make import booklet, canonical, generate, minimize
from turnback.sudoku._many import Solved, solve_many
from turnback.sudoku._play import Hint, Mistake, Rating, hint, hints, hints_many, mistakes, rate, rate_many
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
    "canonical",
    "check",
    "count",
    "explain",
    "generate",
    "hint",
    "hints",
    "hints_many",
    "minimize",
    "mistakes",
    "rate",
    "rate_many",
    "read",
    "rules",
    "solutions",
    "solve",
    "solve_many",
    "textbook",
]
