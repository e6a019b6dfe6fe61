"""Queens on a board. A solution is each row's column: `1 3 0 2`. `-` is an empty row; `0+2` has two."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from turnback.debug.notations.base import (
    NOTHING,
    Arguments,
    Notation,
    Solution,
    by_wording,
    is_table,
    literals,
)

Square = tuple[int, int]

QUEENS = "Q♛♕👑q1X*#@Oox"
"""Of the symbols on a board, the earliest in this list is the queen."""
DECORATION = re.compile(r"""[\s\[\](){},'"|│║\ufe0f]""")


class Boards(Notation):
    conventions = ("from 0", "from 1", "bits", "squares")
    """What the numbers in a list may mean: columns, one bit for each column, or row * n + column."""

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        return _from_value(convention, value, arguments[0])

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        n = arguments[0]
        found = {"pictures": _from_pictures(text, n)}
        for style in (_from_literals, _from_number_lines, _from_sentences, _from_column):
            for numbering in self.conventions[:2]:
                found[f"{style.__name__} {numbering}"] = style(numbering, text, n)
        # On a board of one square, any number that is printed passes for a board.
        return {style: ["0"] if n == 1 and "0" in boards else [*boards] for style, boards in found.items()}


def squares_of(solution: str) -> list[Square]:
    rows = enumerate(solution.split())
    return [(row, int(column)) for row, queens in rows if queens != "-" for column in queens.split("+")]


def _written(squares: Iterable[Square], n: int) -> str | None:
    squares = sorted(squares)
    if not squares:
        return NOTHING
    if squares[0][0] < 0 or squares[-1][0] > 100 * n:
        return None
    rows = range(max(n, squares[-1][0] + 1))
    return " ".join("+".join(str(c) for r, c in squares if r == row) or "-" for row in rows)


def _from_value(numbering: str, value: object, n: int) -> str | None:
    first = int(numbering == "from 1")
    if isinstance(value, str):
        boards = _from_pictures(value, n) or _from_number_lines(numbering, value, n)
        return boards[0] if len(boards) == 1 else None
    if isinstance(value, dict):
        value = _from_dictionary(value)
    if not isinstance(value, list | tuple):
        return None
    items: list[Any] = [_from_dictionary(item) if isinstance(item, dict) else item for item in value]
    if all(item is None or type(item) is int for item in items):
        return _from_numbers(numbering, items, n)
    if all(isinstance(item, str) and re.fullmatch(r"[A-Pa-p]\d", item) for item in items):
        return _written([(int(rank) - 1, ord(file.lower()) - ord("a")) for file, rank in items], n)
    are_pairs = all(isinstance(item, list | tuple) and list(map(type, item)) == [int, int] for item in items)
    if are_pairs and (n != 2 or isinstance(items[0], tuple)):
        return _written([(row - first, column - first) for row, column in items], n)
    if first and len(items) == n + 1 and all(isinstance(item, list) for item in items):
        items = [row[1:] for row in items[1:]]
    if n > 1 and len(items) == n * n and all(isinstance(item, str | bool) for item in items):
        items = [items[start : start + n] for start in range(0, n * n, n)]
    if len(items) > n and is_table(items):  # A board with room to spare.
        items = [row[:n] for row in items[:n]]
    rows = [_cells(item, n) for item in items]
    return _from_rows(rows, n) if len(rows) == n and all(rows) else None


def _from_dictionary(value: dict[object, object]) -> object:
    """Row to column, square to symbol, or the fields of an object."""
    if all(type(key) is int for key in value):
        return list(value.items())
    if all(isinstance(key, tuple) for key in value):
        return [square for square, symbol in value.items() if symbol and symbol != "."]
    return tuple(value.values()) if all(type(field) is int for field in value.values()) else None


def _from_numbers(numbering: str, numbers: Sequence[int | None], n: int) -> str | None:
    first = int(numbering == "from 1")
    if first and len(numbers) == n + 1 and numbers[0] in (0, -1, None):
        numbers = numbers[1:]
    placed = [(row, number) for row, number in enumerate(numbers) if number is not None and number >= first]
    if numbering == "bits":
        return _written([(row, bit) for row, mask in placed for bit in range(n) if mask >> bit & 1], n)
    if numbering == "squares":
        return _written([divmod(square, n) for _, square in placed], n)
    return _written([(row, column - first) for row, column in placed], n)


def _cells(row: object, n: int) -> str:
    """One row of a picture as n symbols, or nothing if it is not one."""
    if isinstance(row, list | tuple):
        row = "".join(str(cell or 0).strip() or "." for cell in row)
    if not isinstance(row, str):
        return ""
    row = row.replace("True", "1").replace("False", "0").replace("None", "0")
    between_bars = re.split("[|│║]", row.strip())[1:-1]
    for cells in (
        DECORATION.sub("", row),
        "".join(cell.strip() or "." for cell in between_bars),
        DECORATION.sub("", re.sub(r"^\s*\d\W(?=\D*$)", "", row)),  # After a row's number.
        row.replace(" ", ".") if row.strip() else "",
    ):
        if len(cells) == n and all(cell in QUEENS + "0" or not cell.isalnum() for cell in cells):
            return cells
    return ""


def _from_rows(rows: Sequence[str], n: int) -> str | None:
    queen = next((symbol for symbol in QUEENS if any(symbol in row for row in rows)), None)
    return _written([(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == queen], n)


def _from_pictures(text: str, n: int) -> list[str]:
    rows = [cells for line in text.splitlines() if (cells := _cells(line, n))]
    # A rule between two boards looks like an empty row, or like a row full of queens.
    with_queens = [row for row in rows if set(row) & set(QUEENS) and (n == 1 or len(set(row)) > 1)]
    if with_queens and len(with_queens) % n == 0:
        rows = with_queens
    else:
        rows = [row for row in rows if row in with_queens or row[0] in ".0Q1"]
    return [_from_rows(rows[start : start + n], n) or NOTHING for start in range(0, len(rows) - n + 1, n)]


def _from_literals(numbering: str, text: str, n: int) -> list[str]:
    values = (value for value in literals(text) if isinstance(value, list | tuple | set | dict))
    boards = (
        _from_value(numbering, list(value) if isinstance(value, set) else value, n)
        for value in values
        if len(value) >= n
    )
    return [board for board in boards if board is not None]


def _from_number_lines(numbering: str, text: str, n: int) -> list[str]:
    """Lines such as `1 3 0 2`, `Solution 1: 2413`, `(0, 1) (1, 3) ...` or `a2 b4 c1 d3`."""
    boards = []
    for line in text.splitlines():
        tail = re.split(r"[:=]|^\s*\d+[.)] ", line)[-1]
        squares = re.findall(r"\b[A-Ha-h]\d\b", tail)
        words = re.findall(r"\d+", tail)
        numbers = [int(word) for word in (words[0] if len(words) == 1 < n else words) if len(word) < 4]
        if len(squares) == n:
            boards.append(_from_value(numbering, squares, n))
        elif any(map(str.isalpha, tail)):
            continue
        elif len(numbers) == n:
            boards.append(_from_numbers(numbering, numbers, n))
        elif len(numbers) == n * n and {*numbers} == {0, 1}:
            boards.append(_written([divmod(cell, n) for cell in range(n * n) if numbers[cell]], n))
        elif len(numbers) == 2 * n and len({*zip(numbers[::2], numbers[1::2], strict=True)}) == n:
            boards.append(_from_value(numbering, list(zip(numbers[::2], numbers[1::2], strict=True)), n))
    return [board for board in boards if board is not None]


def _from_sentences(numbering: str, text: str, n: int) -> list[str]:
    """A line for each queen, such as `Row 0: column 1`."""
    first = int(numbering == "from 1")
    lines = ([int(word) - first for word in re.findall(r"\d{1,3}", line)] for line in text.splitlines())
    pairs = [(numbers[-2], numbers[-1]) for numbers in lines if len(numbers) in (2, 3)]
    runs = (pairs[start : start + n] for start in range(len(pairs)))
    return [_written(run, n) or NOTHING for run in runs if [row for row, _ in run] == list(range(n))]


def _from_column(numbering: str, text: str, n: int) -> list[str]:
    """A line for each queen that has only its column, such as `Queen at 3`."""
    lines = max(by_wording(text, r"\d+").values(), key=len, default=[])
    columns = [int(found[0]) for line in lines if len(found := re.findall(r"\d{1,3}", line)) == 1]
    starts = range(0, len(columns), n) if len(columns) % n == 0 else ()
    return [_from_numbers(numbering, columns[start : start + n], n) or NOTHING for start in starts]
