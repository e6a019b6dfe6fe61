"""Walks on a square board. Here one is its squares in order."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from turnback.debug.notations.base import (
    NOTHING,
    Arguments,
    Form,
    Notation,
    Parameter,
    Solution,
    by_wording,
    is_table,
    typed_rows,
)

Square = tuple[int, int]
Picture = Sequence[Sequence[str]]

MOVES = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
MOVE = r"\b(?:[DLRUNSEW]+|[dlru]+|(?i:down|left|right|up))\b"
COMPASS = str.maketrans("SWEN", "DLRU")


def _squares(value: object) -> list[Square] | None:
    """A list of pairs of numbers, counted from 0."""
    if not isinstance(value, list | tuple):
        return None
    if not all(isinstance(pair, list | tuple) and [*map(type, pair)] == [int, int] for pair in value):
        return None
    first = int(bool(value) and min(min(pair) for pair in value) == 1 and (1, 1) in map(tuple, value))
    return [(row - first, column - first) for row, column in value]


def _picture(value: Any, n: int) -> Picture | None:
    is_square = is_table(value) and len(value) == len(value[0]) == n
    is_flat = is_square and not any(isinstance(cell, list | tuple) for row in value for cell in row)
    return [[str(cell).removesuffix(".0") for cell in row] for row in value] if is_flat else None


def _printed_pictures(text: str, n: int) -> Iterator[Picture]:
    rows: list[Sequence[str]] = []
    for line in text.splitlines():
        cells = re.sub(r"[][,'|]|(?<=\d)\.", " ", line).split()
        cells = list(line) if len(line) == n else list(cells[0]) if len(cells) == 1 else cells
        is_drawn = all(re.fullmatch(r".|-?\d+|True|False|None", cell) for cell in cells)
        if is_drawn and len(cells) in (n, n * n) and {*cells} - {"-", "=", " "}:
            rows += [cells[start : start + n] for start in range(0, len(cells), n)]
    return (rows[start : start + n] for start in range(0, len(rows) - n + 1, n))


def _printed_squares(text: str) -> list[list[Square]]:
    """Lists of pairs, each on a line or each pair on a line."""
    pair = r"[\[(](\d+), ?(\d+)[\])]"
    lines = [[(int(r), int(c)) for r, c in re.findall(pair, line)] for line in text.splitlines()]
    walks = [line for line in lines if len(line) > 2] or [[line[-1] for line in lines if line]]
    return [_squares(walk) or [] for walk in walks if len(walk) > 2]


@dataclass(frozen=True)
class Maze(Parameter):
    """Here it is rows of 1 for a floor and 0 for a wall."""

    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        floors = [floor for floor in ". O0o1" if floor in mentioned]
        walls = [wall for wall in "#Xx*W10" if wall in mentioned]
        symbols = [(floor, wall) for floor in floors or "." for wall in walls or "#" if floor != wall]
        pairs = [(1, 0), (0, 1), *[(0, -1)] * (-1 in mentioned), *symbols * bool(floors or walls)]
        return [partial(_drawn, *pair) for pair in pairs]

    def resembles(self, example: Any) -> bool:
        is_square = is_table(example) and len(example) == len(example[0]) > 2
        return is_square and len({str(cell) for row in example for cell in row}) == 2

    def forms_like(self, example: Any, sample: object, mentioned: Collection[object]) -> Sequence[Form]:
        """The start is a floor."""
        if not self.resembles(example):
            return []
        floor = example[0][0]
        return [partial(_drawn, floor, next(cell for row in example for cell in row if cell != floor))]

    def typings(self) -> Sequence[Callable[[Any], str]]:
        return [partial(typed_rows, " ", end) for end in "\n "]


def _drawn(floor: object, wall: object, rows: Sequence[Sequence[int]]) -> list[list[object]]:
    return [[floor if cell else wall for cell in row] for row in rows]


@dataclass(frozen=True)
class Paths(Notation):
    """A way through a maze: its moves, its squares, or a picture in which they are marked."""

    paths: Callable[[Any], Sequence[Solution]]
    """Gives a maze's paths, by which the marked squares are put in order."""

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        [maze] = arguments
        is_moves = isinstance(value, list) and all(re.fullmatch(MOVE, str(row)) for row in value)
        if not is_moves and (picture := _picture(value, len(maze))):
            return self._marked(picture, maze)
        if squares := _squares(value):
            return _joined(squares, len(maze))
        if isinstance(value, list | tuple) and all(isinstance(move, str) for move in value):
            is_one = all(len(move) == 1 or move.lower() in ("down", "left", "right", "up") for move in value)
            value = " ".join(value) if is_one else None
        if not isinstance(value, str) or re.search(r"\w", re.sub(MOVE, "", value)):
            return None
        return _walked(re.findall(MOVE, value))

    def _marked(self, picture: Picture, maze: Sequence[Sequence[int]]) -> Solution:
        n = len(maze)
        symbols = {(row, column): picture[row][column] for row in range(n) for column in range(n)}
        floor = {(row, column) for row, column in symbols if maze[row][column]}
        on_walls = {symbol for square, symbol in symbols.items() if square not in floor}
        like_start = {square for square in symbols if symbols[square] == symbols[0, 0]}
        numbered = {square for square in floor if symbols[square] not in on_walls}
        if symbols[0, 0] in on_walls or like_start == floor:
            return NOTHING
        marked = (like_start if len(like_start) > 1 else numbered) | {(n - 1, n - 1)}
        return next((path for path in self.paths(maze) if {*path} == marked), tuple(sorted(marked)))

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        [maze] = arguments
        marked = (self._marked(picture, maze) for picture in _printed_pictures(text, len(maze)))
        found = {
            "pictures": [path for path in marked if path],
            "squares": [_joined(squares, len(maze)) for squares in _printed_squares(text)],
        }
        for wording, lines in by_wording(text, MOVE).items():
            rows = [moves for line in lines if (moves := re.findall(MOVE, line))]
            found[f"words {wording}"] = [_walked([word]) for row in rows for word in row]
            found[f"lines {wording}"] = [_walked(row) for row in rows]
        return found


def _joined(squares: list[Square], n: int) -> Solution:
    """A path may be listed backwards, or without its start."""
    squares = squares[::-1] if squares[0] == (n - 1, n - 1) else squares
    return tuple(squares if (0, 0) in squares else [(0, 0), *squares])


def _walked(words: Sequence[str]) -> Solution:
    moves = "".join(word if {*word.upper()} <= {*"DLRUNSEW"} else word[0] for word in words)
    squares = [(0, 0)]
    for move in moves.upper().translate(COMPASS):
        (row, column), (down, right) = squares[-1], MOVES[move]
        squares.append((row + down, column + right))
    return tuple(squares)


def moves_of(path: Solution) -> str | None:
    """The letters of a path's moves, if it is one."""
    letters = {step: letter for letter, step in MOVES.items()}
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in itertools.pairwise(path)]  # type: ignore[operator]
    return "".join(letters[step] for step in steps) if {*steps} <= {*letters} else None


class Tours(Notation):
    """A walk over a whole board: its squares, or the board with the number of each step."""

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        if isinstance(value, dict) and all(type(step) is int for step in value.values()):
            value = sorted(value, key=value.__getitem__)
        if picture := _picture(value, arguments[0]):
            return _numbered(picture)
        return tuple(squares) if (squares := _squares(value)) else None

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        tours = map(_numbered, _printed_pictures(text, arguments[0]))
        pictures = [tour for tour in tours if tour]
        squares: list[Solution] = [tuple(walk) for walk in _printed_squares(text)]
        return {"pictures": pictures, "last picture": pictures[-1:], "squares": squares}


def _numbered(picture: Picture) -> Solution:
    cells = ((cell, (row, column)) for row, line in enumerate(picture) for column, cell in enumerate(line))
    steps = sorted((int(cell), square) for cell, square in cells if cell.isdecimal())
    times = Counter(step for step, _ in steps)
    squares = tuple(square for step, square in steps if step or times[0] == 1)
    return squares if len(squares) > 1 else NOTHING


class Trails(Notation):
    """A walk that is only ever listed square by square."""

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        return (
            tuple(map(tuple, value))
            if isinstance(value, list | tuple) and _squares(value) is not None
            else None
        )
