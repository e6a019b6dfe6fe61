"""The rules that a `Variant` may add to sudoku's own.

A cell is `(row, column)`, from 0, or a name such as `"r1c2"`, from 1. Several cells are a list, or their
names in one string. Digits may repeat unless a rule says otherwise. A rule of the whole grid is just its
name, such as `"diagonal"` or `"anti-knight"`.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from turnback._arguments import whole

__all__ = [
    "Rule", "all_different", "all_of", "all_pairs", "any_of", "arrow", "automaton", "between", "cage",
    "column_index", "difference", "digits", "double_arrow", "entropic", "even", "greater_than",
    "little_killer", "modular", "odd", "pair", "palindrome", "quad", "ratio", "regex", "region",
    "region_sum_line", "renban", "row_index", "same_values", "sandwich", "skyscraper", "strict_difference",
    "strict_ratio", "strict_xv", "thermo", "total", "v", "whisper", "x", "x_sum", "zipper",
]  # fmt: skip

Cell = str | tuple[int, int]
Cells = Cell | Iterable[Cell]
_State = TypeVar("_State", bound=Hashable)
_DEEPEST, _MOST_STATES, _MOST_DIGITS = 32, 4096, 16


@dataclass(frozen=True)
class Rule:
    """What the functions of this module return. Its fields are private."""

    kind: str
    numbers: tuple[int, ...] = field(default=(), repr=False)
    lines: tuple[tuple[tuple[int, int], ...], ...] = ()
    text: str = field(default="", repr=False)
    inner: tuple["Rule", ...] = field(default=(), repr=False)
    depth: int = field(default=0, repr=False)


def _cells(cells: Any) -> tuple[tuple[int, int], ...]:
    if isinstance(cells, str):
        names = [
            re.fullmatch(r"r([1-9]\d?)c([1-9]\d?)", name) for name in cells.lower().replace(",", " ").split()
        ]
        if None in names:
            raise ValueError(f"{cells!r:.60} names no cells; write them as 'r1c1 r1c2'")
        return tuple((int(name[1]) - 1, int(name[2]) - 1) for name in names if name)
    items = list(cells)
    if any(hasattr(item, "__index__") and not isinstance(item, Iterable) for item in items):
        if len(items) != 2:
            raise TypeError(f"a cell is (row, column), not {cells!r:.60}")
        return ((whole("a row", items[0]), whole("a column", items[1])),)
    return tuple(cell for item in items for cell in _cells(item))


def _rule(kind: str, numbers: Iterable[int], *lines: Cells, text: str = "") -> Rule:
    checked = tuple(whole(f"{kind}: a number", number, -(2**31), 2**31) for number in numbers)
    return Rule(kind, checked, tuple(map(_cells, lines)), text)


def _checked(rules: Iterable[Rule | str]) -> tuple[Rule, ...]:
    checked = tuple(Rule("named", text=rule) if isinstance(rule, str) else rule for rule in rules)
    for rule in checked:
        if not isinstance(rule, Rule):
            raise TypeError(f"a rule is a name or comes from sudoku.rules; this is a {type(rule).__name__}")
    return checked


def strict_difference(by: int = 1) -> Rule:
    """Neighbours without a `difference` or a `ratio` do not differ by this much."""
    return _rule("strict_difference", [by])


def strict_ratio(times: int = 2) -> Rule:
    """Neighbours without a `difference` or a `ratio` are not in this ratio."""
    return _rule("strict_ratio", [times])


def strict_xv() -> Rule:
    """Neighbours without an `x` or a `v` total neither 10 nor 5."""
    return _rule("strict_xv", [])


def digits(allowed: Iterable[int], cells: Cells) -> Rule:
    """Each cell holds one of these digits."""
    return _rule("digits", allowed, cells)


def odd(cells: Cells) -> Rule:
    """Each cell's digit is odd."""
    return _rule("odd", [], cells)


def even(cells: Cells) -> Rule:
    """Each cell's digit is even."""
    return _rule("even", [], cells)


def column_index(cells: Cells) -> Rule:
    """If one of the cells is in column c and holds v, then column v of its row holds c."""
    return _rule("column_index", [], cells)


def row_index(cells: Cells) -> Rule:
    """If one of the cells is in row r and holds v, then row v of its column holds r."""
    return _rule("row_index", [], cells)


def difference(first: Cell, second: Cell, by: int = 1) -> Rule:
    """The two cells differ by this much: a white Kropki dot."""
    return _rule("difference", [by], first, second)


def ratio(first: Cell, second: Cell, times: int = 2) -> Rule:
    """One cell is this many times the other: a black Kropki dot."""
    return _rule("ratio", [times], first, second)


def x(first: Cell, second: Cell) -> Rule:
    """The two cells total 10."""
    return _rule("x", [], first, second)


def v(first: Cell, second: Cell) -> Rule:
    """The two cells total 5."""
    return _rule("v", [], first, second)


def greater_than(first: Cell, second: Cell) -> Rule:
    """The first cell exceeds the second."""
    return _rule("greater_than", [], first, second)


def region(cells: Cells) -> Rule:
    """A jigsaw's region, which holds each digit once. To drop the boxes, say `Variant(..., boxes=False)`."""
    return _rule("region", [], cells)


def all_different(cells: Cells) -> Rule:
    """The cells differ."""
    return _rule("all_different", [], cells)


def cage(total: int, cells: Cells) -> Rule:
    """A killer cage: the cells differ, and have this total."""
    return _rule("cage", [total], cells)


def total(total: int, cells: Cells, weights: Iterable[int] | None = None) -> Rule:
    """The cells, each multiplied by its weight if there are any, have this total."""
    terms = _cells(cells)
    factors = [1] * len(terms) if weights is None else list(weights)
    if len(factors) != len(terms):
        raise ValueError(f"total: there are {len(factors)} weights for {len(terms)} cells")
    return _rule("total", [total, *factors], terms)


def quad(digits: Iterable[int], cells: Cells) -> Rule:
    """These digits stand in the cells, each at least as often as it is listed."""
    return _rule("quad", digits, cells)


def same_values(*sets: Cells) -> Rule:
    """Each set of cells holds the same digits, each as often, in any order."""
    return _rule("same_values", [], *sets)


def thermo(line: Cells) -> Rule:
    """The line increases strictly from its first cell, the bulb."""
    return _rule("thermo", [], line)


def arrow(circle: Cells, shaft: Cells) -> Rule:
    """The shaft totals the circle. A circle of two or three cells is read as a decimal number."""
    return _rule("arrow", [], circle, shaft)


def double_arrow(line: Cells) -> Rule:
    """The line's two ends total the cells between them."""
    return _rule("double_arrow", [], line)


def renban(line: Cells) -> Rule:
    """The line holds consecutive digits, each once, in any order."""
    return _rule("renban", [], line)


def whisper(line: Cells, by: int = 5) -> Rule:
    """Successive cells differ by at least this much."""
    return _rule("whisper", [by], line)


def palindrome(line: Cells) -> Rule:
    """The line reads the same from either end."""
    return _rule("palindrome", [], line)


def between(line: Cells) -> Rule:
    """The line's inner cells lie strictly between its two ends in value."""
    return _rule("between", [], line)


def region_sum_line(line: Cells) -> Rule:
    """The boxes, or without them the regions, cut the line into stretches of equal total."""
    return _rule("region_sum_line", [], line)


def zipper(line: Cells) -> Rule:
    """Cells equally far from the line's middle have one total, which is the middle cell if there is one."""
    return _rule("zipper", [], line)


def entropic(line: Cells) -> Rule:
    """Any three successive cells hold a low, a middle and a high digit."""
    return _rule("entropic", [], line)


def modular(modulus: int, line: Cells) -> Rule:
    """No two of this many successive cells leave the same remainder when divided by it."""
    return _rule("modular", [modulus], line)


def little_killer(total: int, line: Cells) -> Rule:
    """A diagonal, listed from the clue, has this total."""
    return _rule("little_killer", [total], line)


def sandwich(total: int, line: Cells) -> Rule:
    """In a whole row or column, the cells between the lowest digit and the highest have this total."""
    return _rule("sandwich", [total], line)


def x_sum(total: int, line: Cells) -> Rule:
    """In a whole row or column, listed from the clue, the first X cells have this total; X is the first."""
    return _rule("x_sum", [total], line)


def skyscraper(visible: int, line: Cells) -> Rule:
    """In a whole row or column, listed from the clue, this many cells exceed all before them."""
    return _rule("skyscraper", [visible], line)


def regex(pattern: str, line: Cells) -> Rule:
    """The digits of the line match a regular expression, such as `[1-3]+(45|54).*`; 10 is A."""
    return _rule("regex", [], line, text=pattern)


def _table(holds: Callable[[int, int], object]) -> list[int]:
    every = range(1, _MOST_DIGITS + 1)
    return [sum(1 << second - 1 for second in every if holds(first, second)) for first in every]


def pair(holds: Callable[[int, int], object], line: Cells, name: str = "") -> Rule:
    """`holds(a, b)` for each digit of the line and the next. It is asked about each pair up to 16."""
    return _rule("pair", _table(holds), line, text=name)


def all_pairs(holds: Callable[[int, int], object], line: Cells, name: str = "") -> Rule:
    """As `pair`, for each digit of the line and every later one."""
    return _rule("all_pairs", _table(holds), line, text=name)


def automaton(
    start: _State,
    step: Callable[[_State, int], _State | None],
    accepts: Callable[[_State], object],
    line: Cells,
    *,
    side: int = 9,
    name: str = "",
) -> Rule:
    """From `start`, `step(state, digit)` for each digit of the line leads to a state that `accepts` likes.

    `step` refuses a digit with None. It is asked about the digits up to `side`, and may reach 4,096 states.
    """
    states, numbers, steps = [start], {start: 0}, list[int]()
    for number, state in enumerate(states):
        for digit in range(1, whole("side", side, 4, _MOST_DIGITS) + 1):
            if (after := step(state, digit)) is not None:
                if numbers.setdefault(after, len(states)) == len(states):
                    states.append(after)
                steps += [number, digit, numbers[after]]
        if len(states) > _MOST_STATES:
            raise ValueError(
                f"the automaton is past the limit of {_MOST_STATES} states; refuse hopeless ones"
            )
    accepting = [number for number, state in enumerate(states) if accepts(state)]
    return _rule("automaton", [side, len(accepting), *accepting, *steps], line, text=name)


def _group(kind: str, rules: Iterable[Rule | str]) -> Rule:
    inner = _checked(rules)
    depth = 1 + max((rule.depth for rule in inner), default=0)
    if depth > _DEEPEST:
        raise ValueError(f"past the limit of {_DEEPEST} rules inside each other")
    return Rule(kind, inner=inner, depth=depth)


def any_of(*rules: Rule | str) -> Rule:
    """At least one of these rules holds."""
    return _group("any_of", rules)


def all_of(*rules: Rule | str) -> Rule:
    """All of these rules hold."""
    return _group("all_of", rules)
