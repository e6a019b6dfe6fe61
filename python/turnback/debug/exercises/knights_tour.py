"""A knight's walk over every square of a board. Where the start matters, it is the top left corner."""

import itertools
from collections.abc import Iterator
from functools import cache
from typing import Any

from turnback.debug.exercises.base import Case, Exercise, Flaw, Shape
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.sequences import Number
from turnback.debug.notations.walks import Square, Tours


def _is_jump(a: Square, b: Square) -> bool:
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


@cache
def _jumps(n: int) -> dict[Square, frozenset[Square]]:
    squares = [divmod(cell, n) for cell in range(n * n)]
    return {a: frozenset(b for b in squares if _is_jump(a, b)) for a in squares}


def _tours(n: int, walk: tuple[Square, ...], free: frozenset[Square]) -> Iterator[Solution]:
    if not free:
        yield walk
    jumps = _jumps(n)
    exits = sorted((len(jumps[to] & free), to) for to in jumps[walk[-1]] & free)
    # A square with one exit must be visited next or last, and only one can be last.
    if sum(count < 2 for count, _ in exits) <= 2:
        for _, to in exits:
            yield from _tours(n, (*walk, to), free - {to})


class KnightsTour(Exercise):
    name = "knights-tour"
    words = "knight|tour|caballo"
    hints = r"-2, *-?1|-1, *-?2"
    parameters = (
        Number("n", (lambda n: [[0] * n for _ in range(n)], lambda n: [[-1] * n for _ in range(n)])),
    )
    notation = Tours()
    shapes = (Shape.ONE, Shape.EXISTS)
    noun = "tour"
    probed = (0, 2)
    fixed_sizes = (5, 6)
    least_size = 5
    squares = (lambda _: (0, 0),)
    is_loose = True

    def inputs(self) -> list[Arguments]:
        return [(n,) for n in (3, 4, 5, 6)]

    def solve(self, n: int) -> Iterator[Solution]:
        """One is enough: no program finds them all in the time that it is given."""
        return itertools.islice(_tours(n, ((0, 0),), frozenset(_jumps(n)) - {(0, 0)}), 1)

    def accepts(self, solution: Solution, case: Case) -> bool:
        return {*solution} == {*_jumps(case.size)} and not self.clash(solution, case)

    def steps(self, case: Case) -> int:
        return {3: 5_000, 4: 800_000, 5: 3_000_000}.get(case.size, 20_000)

    def label(self, case: Case) -> str:
        return f"A board of {case.size} by {case.size}"

    def clash(self, partial: Any, case: Case) -> str | None:
        for a, b in itertools.pairwise(partial):
            if not _is_jump(a, b):
                return f"no knight moves from {a} to {b}"
        return "it visits a square twice" if len({*partial}) < len(partial) else None

    def flaw(self, solution: Solution, case: Case) -> Flaw:
        if clash := self.clash(solution, case):
            return Flaw(clash, breaks_rule=True)
        return Flaw(f"it visits {len(solution)} of the {case.size**2} squares", is_unfinished=True)
