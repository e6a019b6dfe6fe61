"""Puzzles with further rules, and the files that may hold them."""

import warnings
from collections.abc import Iterator
from typing import Any, Union

from turnback import _native
from turnback._arguments import FilePath, drain, whole
from turnback.sudoku._grid import Box, Grid, Puzzle, checked_blank, checked_box, native
from turnback.sudoku.rules import Rule, _checked

AnyPuzzle = Union["Variant", Puzzle]


class Variant:
    """A puzzle with further rules, which cannot be changed. `str(variant)` is its ISS string.

    `puzzle` is text in any format that the command reads, a grid, or the side of an empty one. Each rule
    comes from `sudoku.rules`, or is a name that `--rules` takes. `boxes=False` leaves only rows and columns.
    """

    __slots__ = ("_native",)

    def __init__(
        self, puzzle: AnyPuzzle | int = 9, *rules: Rule | str, boxes: bool = True, symbols: str | None = None
    ) -> None:
        if isinstance(puzzle, int):
            side = whole("the side", puzzle, 4, 16)
            puzzle = f".Shape~{side}x{side}"
        if isinstance(puzzle, Variant | str):
            start = (
                any_native(puzzle) if symbols is None else _native.Variant.parse(str(puzzle), None, symbols)
            )
        else:
            start = _native.Variant(native(puzzle, None, symbols))
        self._native = (start if boxes else start.without_boxes()).with_rules(_checked(rules))

    @classmethod
    def _of(cls, variant: _native.Variant) -> "Variant":
        self = object.__new__(cls)
        self._native = variant
        return self

    def with_rules(self, *rules: Rule | str) -> "Variant":
        """A new puzzle, with these rules too. One that does not fit the grid raises `ValueError`."""
        return Variant(self, *rules)

    @property
    def grid(self) -> Grid:
        """Its clues and pencil marks, without its further rules."""
        return Grid._of(self._native.grid())

    @property
    def rules(self) -> list[str]:
        """The name of each rule, such as "killer cage"."""
        return self._native.rules()

    @property
    def caveat(self) -> str | None:
        """A warning, if its text had prose or drawings, which may carry further rules."""
        return self._native.caveat()

    @property
    def link(self) -> str:
        """A link that opens it in Interactive Sudoku Solver."""
        return self._native.text(True)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Variant) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return self._native.text(False)

    def __repr__(self) -> str:
        return f"Variant({str(self)!r})"

    def __getstate__(self) -> Any:
        return str(self), None, self._native.grid().to_marks()[2]

    def __setstate__(self, state: Any) -> None:
        self._native = _native.Variant.parse(*state)


def any_native(puzzle: AnyPuzzle) -> _native.Variant:
    if isinstance(puzzle, str):
        return _native.Variant.parse(puzzle, None, None)
    return puzzle._native if isinstance(puzzle, Variant) else _native.Variant(native(puzzle))


def warn(caveat: str | None, level: int = 3) -> None:
    """Tells the caller's caller that a puzzle which is not unique may have rules that were not read."""
    if caveat:
        warnings.warn(f"this puzzle is not known to be unique, and {caveat}", stacklevel=level)


def read(
    path: FilePath,
    *,
    box: Box | None = None,
    symbols: str | None = None,
    blank: str | None = None,
    column: str | None = None,
) -> Iterator[Grid | Variant]:
    """The puzzles of a file in any layout that the command reads, lazily. A damaged one raises `ValueError`.

    `blank` is another sign for a blank. `column` names the table column, or the JSON key, that holds them.
    """
    feed = _native.read_puzzles(path, checked_box(box), symbols, checked_blank(blank), column)
    return (Grid._of(item) if isinstance(item, _native.Grid) else Variant._of(item) for item in drain(feed))
