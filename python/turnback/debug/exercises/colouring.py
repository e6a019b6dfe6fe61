"""Colours for the vertices of a graph, at most m of them, such that neighbours differ."""

import itertools
import random
from collections.abc import Iterator, Sequence

from turnback.debug.exercises.base import Case, Exercise, Shape
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.graphs import PALETTE, Colours, Graph, Neighbours, edges
from turnback.debug.notations.sequences import Number

# In these, a colour that a failed branch leaves behind hides every colouring. That is rare in a random graph.
TRAPS = ("02 13 14 24", "01 14 23 24", "02 04 13 34", "03 14 15 25 35", "01 02 03 05 14 15 23 35 45")


def _neighbours(pairs: Sequence[tuple[int, int]]) -> Neighbours:
    vertices = range(1 + max(b for _, b in pairs))
    return tuple(tuple(b for b in vertices if (min(a, b), max(a, b)) in pairs) for a in vertices)


class Palette(Number):
    """The number of colours, or their names."""

    def resembles(self, example: object) -> bool:
        is_names = isinstance(example, list) and {*map(type, example)} == {str} and len(example[0]) > 2
        return is_names or super().resembles(example)


class Colouring(Exercise):
    name = "colouring"
    words = "colou?r"
    hints = r"graph|adj|vert|edge"
    parameters = (Graph("graph"), Palette("m", (lambda m: list(PALETTE[:m]),)))
    notation = Colours()
    shapes = tuple(Shape)
    noun = "colouring"
    probed = range(10)
    fixed_sizes = range(4, 8)
    other_sizes = (lambda case: len(edges(case.arguments[0])),)

    def inputs(self) -> Iterator[Arguments]:
        """Each graph comes with just enough colours, and with one too few. No vertex is alone."""
        dice = random.Random(1)
        drawn = [
            [pair for pair in itertools.combinations(range(size), 2) if dice.random() < 0.55]
            for size, count in ((3, 10), (4, 24), (5, 16), (6, 16), (7, 16))
            for _ in range(count)
        ]
        drawn += [[divmod(int(edge), 10) for edge in graph.split()] for graph in TRAPS]
        for graph in sorted(dict.fromkeys(map(_neighbours, filter(None, drawn))), key=len):
            enough = next((m for m in (2, 3, 4) if any(self.solve(graph, m))), None)
            if all(graph) and enough and len(graph) > 2:
                yield from ((graph, enough), (graph, enough - 1))

    def solve(self, graph: Neighbours, m: int, colours: tuple[int, ...] = ()) -> Iterator[Solution]:
        if len(colours) == len(graph):
            yield colours
            return
        taken = {colours[other] for other in graph[len(colours)] if other < len(colours)}
        for colour in range(m):
            if colour not in taken:
                yield from self.solve(graph, m, (*colours, colour))

    def steps(self, case: Case) -> int:
        return 2000 + 50 * int(case.arguments[1] ** case.size)

    def clash(self, partial: Solution, case: Case) -> str | None:
        graph, m = case.arguments
        for a, b in edges(graph):
            if b < len(partial) and partial[a] == partial[b] != -1:
                return f"the neighbours {a} and {b} have one colour"
        return f"it needs more than {m} colours" if any(colour >= m for colour in tuple(partial)) else None
