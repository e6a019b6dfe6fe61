"""Grids, and the forms in which a puzzle may be given."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from numbers import Real
from typing import Any, TypeVar, Union, overload

from turnback import _native, _pictures
from turnback._arguments import whole

Puzzle = Union["Grid", str, Iterable[Any]]
Box = tuple[int, int]
Row = tuple[int, ...]
G = TypeVar("G", bound="Grid")


class Grid(Sequence[Row]):
    """A grid that cannot be changed: `grid[row][column]` is a digit from 1, or 0 for a blank.

    `str(grid)` is one line, and a notebook draws it. `box` is the rows and columns of a box, and `symbols`
    the digits' letters, as in "0-F"; they are needed only where the usual ones would be wrong.
    `blank` is another sign for a blank.
    """

    __slots__ = ("_native",)

    def __init__(
        self, puzzle: Puzzle, *, box: Box | None = None, symbols: str | None = None, blank: str | None = None
    ) -> None:
        self._native = native(puzzle, box, symbols, checked_blank(blank))

    @classmethod
    def _of(cls: type[G], grid: _native.Grid) -> G:
        self = object.__new__(cls)
        self._native = grid
        return self

    @property
    def box(self) -> Box:
        """The rows and the columns of a box. A grid without boxes has its rows for them."""
        return self._native.box_size()

    def tolist(self) -> list[list[int]]:
        """The rows, as new lists."""
        return [list(row) for row in self]

    def draw(self) -> str:
        """The grid as text, with a frame."""
        return self._native.text(True).rstrip("\n")

    def __len__(self) -> int:
        return math.prod(self.box)

    def __iter__(self) -> Iterator[Row]:
        return zip(*[iter(self._native.digits())] * len(self), strict=True)

    @overload
    def __getitem__(self, row: int) -> Row: ...
    @overload
    def __getitem__(self, row: slice) -> Sequence[Row]: ...
    def __getitem__(self, row: int | slice) -> Row | Sequence[Row]:
        return tuple(self)[row]

    def __eq__(self, other: object) -> bool:
        return (
            self._native.to_marks()[:2] == other._native.to_marks()[:2]
            if isinstance(other, Grid)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._native.digits())

    def __str__(self) -> str:
        return self._native.text(False)

    def __repr__(self) -> str:
        return f"Grid({str(self)!r})"

    def __getstate__(self) -> Any:
        return self._native.to_marks()

    def __setstate__(self, state: Any) -> None:
        self._native = _native.Grid.from_marks(*state)

    def _repr_html_(self) -> str | None:
        rows, (box_rows, box_columns) = list(self), self.box

        def cell(row: int, column: int) -> tuple[str, str]:
            digit = rows[row][column]
            style = "background:#fff;border:1px solid #bbb"
            style += ";border-top:2px solid #333" * (row % box_rows == 0)
            style += ";border-left:2px solid #333" * (column % box_columns == 0)
            return self._native.symbol(digit) if digit else "", style

        return _pictures.table(len(rows), cell)


class Solution(Grid):
    """A filled grid, as `solve` returns it. `unique` says whether it is the puzzle's only solution."""

    __slots__ = ("_unique",)
    _unique: bool

    def __init__(self) -> None:
        raise TypeError("a Solution comes from solve(); make a Grid instead")

    @property
    def unique(self) -> bool:
        """Whether the puzzle has no other solution."""
        return self._unique

    def __repr__(self) -> str:
        return f"Solution({str(self)!r}, unique={self.unique})"

    def __getstate__(self) -> Any:
        return super().__getstate__(), self.unique

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state[0])
        self._unique = state[1]

    def _repr_html_(self) -> str | None:
        return f"{super()._repr_html_()}{'' if self.unique else '<p>One of several solutions.</p>'}"


def solution(found: tuple[_native.Grid, bool] | None) -> Solution | None:
    if found is None:
        return None
    solved = Solution._of(found[0])
    solved._unique = found[1]
    return solved


def checked_blank(blank: str | None) -> str | None:
    if blank is not None and (not isinstance(blank, str) or len(blank) != 1):
        raise ValueError(f"blank must be one character, not {blank!r:.40}")
    return blank


def checked_box(box: Box | None) -> Box | None:
    if box is not None and (isinstance(box, str) or len(box) != 2):
        raise TypeError("box must be the rows and the columns of a box, such as (2, 3)")
    return None if box is None else (whole("box", box[0]), whole("box", box[1]))


def native(
    puzzle: Any, box: Box | None = None, symbols: str | None = None, blank: str | None = None
) -> _native.Grid:
    if isinstance(puzzle, Grid) and box is None and symbols is None:
        return puzzle._native
    if isinstance(variant := getattr(puzzle, "_native", None), _native.Variant):
        return native(Grid._of(variant.classic()), box, symbols)
    box = checked_box(box)
    if isinstance(puzzle, str):
        return _native.Grid.parse(puzzle, box, symbols, blank)
    if hasattr(puzzle, "__array__") and not hasattr(puzzle, "tolist"):
        puzzle = puzzle.__array__()
    if hasattr(puzzle, "mask") and hasattr(puzzle, "filled"):
        raise TypeError("a masked array is no puzzle: use .filled(0) if its masked cells are blanks")
    rows = _items("a puzzle", puzzle)
    if rows and all(isinstance(row, str) and len(row.strip()) > 2 for row in rows):
        return _native.Grid.parse("\n".join(rows), box, symbols, blank)
    cells = _cells(rows)
    side = math.isqrt(len(cells))
    if side * side != len(cells) or not 4 <= side <= 25:
        raise ValueError(f"there are {len(cells)} cells, which make no grid from 4x4 to 25x25")
    letters = {} if symbols is None else _letters(side, box, symbols)
    letters |= {blank: 0} if blank else {}
    marks = [_marks(cell, index, side, letters) for index, cell in enumerate(cells)]
    return _native.Grid.from_marks(marks, box, symbols)


def _items(name: str, value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, Iterable) or isinstance(value, Mapping | Set | bytes):
        raise TypeError(f"{name} must be a string or a list, not {type(value).__name__}")
    return list(value)


def _cells(rows: list[Any]) -> list[Any]:
    """The cells of a list of rows, or of a flat list."""
    if not any(isinstance(row, Iterable) and not isinstance(row, str) for row in rows[:1]):
        return rows
    rows = [_items(f"row {number}", row) for number, row in enumerate(rows, 1)]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise ValueError(f"row {number} has {len(row)} cells, but there are {len(rows)} rows")
    return [cell for row in rows for cell in row]


def _letters(side: int, box: Box | None, symbols: str) -> dict[str, int]:
    empty = _native.Grid.from_marks([2**side - 1] * side**2, box, symbols)
    return {empty.symbol(digit): digit for digit in range(1, side + 1)}


def _marks(cell: Any, index: int, side: int, letters: dict[str, int]) -> int:
    """The set of digits that a cell permits, in which digit d is bit d - 1."""
    digit = cell
    if cell is None:
        digit = 0
    elif isinstance(cell, str):
        is_number = cell.isascii() and cell.isdigit() and len(cell) <= 2
        digit = letters.get(cell, 0 if cell == "." else int(cell) if is_number else None)
    is_number = type(digit) is int or (isinstance(digit, Real) and not isinstance(digit, bool))
    if not (is_number and digit in range(side + 1)):
        row, column = divmod(index, side)
        raise ValueError(
            f"r{row + 1}c{column + 1}, at [{row}][{column}], is {cell!r:.40}; "
            f"allowed are 1-{side}, and 0, None or '.' for a blank"
        )
    return 1 << int(digit) - 1 if digit else (1 << side) - 1
