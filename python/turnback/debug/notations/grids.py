"""Sudoku grids. Here one is 81 characters, with `.` for a blank."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from turnback.debug.notations.base import NOTHING, Arguments, Form, Notation, Parameter, Solution, typed_rows

DIGITS = "123456789"
BLANKS = "0._-*xX?#"


@dataclass(frozen=True)
class Puzzle(Parameter):
    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        others = [blank for blank in (None, -1, " ", "", *BLANKS) if blank in mentioned]
        cells: list[tuple[Callable[[str], object], object]] = [(int, 0), (str, ".")]
        cells += [(digit, blank) for blank in others for digit in (int, str) if (digit, blank) not in cells]
        forms: list[Form] = [partial(_rows, *cell) for cell in cells]
        for digit, blank in cells[:2]:
            forms += [partial(shape, digit, blank) for shape in (_flat, _text, _lines, _by_square)]
        forms.append(lambda puzzle: {divmod(i, 9): int(cell) for i, cell in enumerate(puzzle) if cell != "."})
        if "numpy" in mentioned:
            forms.append(lambda puzzle: __import__("numpy").array(_rows(int, 0, puzzle)))
        return forms

    def resembles(self, example: object) -> bool:
        return not isinstance(example, dict) and "." in (read_grid(example) or "")

    def forms_like(self, example: object, sample: object, mentioned: Collection[object]) -> Sequence[Form]:
        return [partial(_written_like, example)] if self.resembles(example) else []

    def typings(self) -> Sequence[Callable[[Any], str]]:
        spacings = ((" ", "\n"), ("", "\n"), ("", ""), ("\n", "\n"), (",", "\n"))
        return [partial(_typed, blank, gap, end) for blank in "0." for gap, end in spacings]


def _flat(digit: Callable[[str], object], blank: object, puzzle: str) -> list[object]:
    return [blank if cell == "." else digit(cell) for cell in puzzle]


def _rows(digit: Callable[[str], object], blank: object, puzzle: str) -> list[list[object]]:
    return [_flat(digit, blank, puzzle[start : start + 9]) for start in range(0, 81, 9)]


def _text(digit: Callable[[str], object], blank: object, puzzle: str) -> str:
    return puzzle.replace(".", str(blank))


def _lines(digit: Callable[[str], object], blank: object, puzzle: str) -> list[str]:
    return re.findall(".{9}", _text(digit, blank, puzzle))


def _by_square(digit: Callable[[str], object], blank: object, puzzle: str) -> dict[tuple[int, int], object]:
    return {divmod(index, 9): cell for index, cell in enumerate(_flat(digit, blank, puzzle))}


def _typed(blank: str, gap: str, end: str, puzzle: str) -> str:
    return typed_rows(gap, end, _rows(str, blank, puzzle))


def _cells(value: object) -> Iterator[str]:
    if isinstance(value, dict) and value and all(isinstance(key, tuple) for key in value):
        value = [value.get(divmod(cell, 9)) for cell in range(81)]
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, str) and len(value) > 1:
        blanks = "0._" if "." in value or "0" in value else "_*"
        yield from (
            character if character in DIGITS else "." for character in value if character in DIGITS + blanks
        )
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _cells(item)
    elif value in (None, -1, "", " ") or str(value) in BLANKS:
        yield "."
    else:
        yield str(value) if len(str(value)) == 1 and str(value) in DIGITS else "?"


def read_grid(value: object) -> str | None:
    """The 81 cells of a grid in any nesting, with `?` for what is neither a digit nor a blank."""
    if isinstance(value, list | tuple) and len(value) not in (9, 81):
        return None
    grid = "".join(_cells(value))
    return grid if len(grid) == 81 and grid.count("?") < 40 else None


def _written_like(example: object, puzzle: str) -> object:
    """The puzzle, in the nesting, types and blank of a puzzle that the program holds."""
    cells = iter(puzzle)

    def leaves(value: Any) -> list[Any]:
        return (
            [leaf for item in value for leaf in leaves(item)] if isinstance(value, list | tuple) else [value]
        )

    parts = leaves(example)
    if len(parts) < 81:
        parts = [character for part in parts for character in str(part) if character in DIGITS + "0._*"]
    blank = next(part for part in parts if list(_cells(part)) == ["."])
    digit = type(next((part for part in parts if part != blank), blank))

    def rewrite(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(rewrite, value))
        if isinstance(value, str) and len(value) > 1:
            return "".join(rewrite(part) if part in DIGITS or part == blank else part for part in value)
        cell = next(cells)
        return blank if cell == "." else digit(cell)

    return rewrite(example)


class Grids(Notation):
    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        grid = read_grid(value)
        return NOTHING if grid == arguments[0] else grid

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        """The full grids that keep the clues, or else the last grid. The puzzle may be printed first."""
        rows: list[str] = []
        for line in text.splitlines():
            cells = re.sub(r"[^\d._]", "", line.rpartition(":")[2].replace("None", "0").replace("-1", "0"))
            cells = re.sub("[0_]", ".", cells)
            if len(cells) in (9, 10, 81) and cells.strip("."):
                rows += re.findall(".{9}", cells) if len(cells) == 81 else [cells[-9:]]
        grids = ["".join(rows[start : start + 9]) for start in range(len(rows) - 8)]
        full = [grid for grid in dict.fromkeys(grids) if "." not in grid and re.match(arguments[0], grid)]
        return {"": [*full] or [NOTHING if grid == arguments[0] else grid for grid in grids[-1:]]}
