"""Graphs, and colours for their vertices. Here a graph is each vertex's neighbours."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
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

Neighbours = Sequence[Sequence[int]]
NAMES = "ABCDEFGH"
PALETTE = ("red", "green", "blue", "yellow")


def matrix(graph: Neighbours) -> list[list[int]]:
    return [[int(other in near) for other in range(len(graph))] for near in graph]


def edges(graph: Neighbours, first: int = 0) -> list[tuple[int, int]]:
    return [(a + first, b + first) for a, near in enumerate(graph) for b in near if a < b]


@dataclass(frozen=True)
class Graph(Parameter):
    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        return (
            matrix,
            lambda graph: [list(near) for near in graph],
            lambda graph: {vertex: list(near) for vertex, near in enumerate(graph)},
            edges,
            lambda graph: {NAMES[vertex]: [NAMES[b] for b in near] for vertex, near in enumerate(graph)},
            lambda graph: {vertex: set(near) for vertex, near in enumerate(graph)},
            lambda graph: edges(graph, 1),
        )

    def resembles(self, example: object) -> bool:
        rows = list(example.values()) if isinstance(example, dict) else example
        if not isinstance(rows, list) or not all(isinstance(row, list | tuple | set) for row in rows):
            return False
        is_named = isinstance(example, dict) and all(str(b) in map(str, example) for r in rows for b in r)
        is_numbered = all(type(b) is int and 0 <= b <= len(rows) + 1 for row in rows for b in row)
        return len(rows) > 2 and (is_named or is_numbered)

    def forms_like(self, example: Any, sample: object, mentioned: Collection[object]) -> Sequence[Form]:
        forms = super().forms_like(example, sample, mentioned)
        is_matrix = bool(forms) and is_table(example) and {cell for row in example for cell in row} <= {0, 1}
        return [form for form in forms if (form is matrix) == is_matrix]

    def typings(self) -> Sequence[Callable[[Any], str]]:
        return (
            lambda graph: typed_rows(" ", "\n", matrix(graph)),
            lambda graph: typed_rows(" ", "\n", [[len(edges(graph))], *edges(graph)]),
        )


class Colours(Notation):
    """Each vertex's colour, as a list or a dictionary. Here colours count from 0."""

    conventions = ("from 0", "from 1")

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        size, first = len(arguments[0]), int(convention == "from 1")
        if isinstance(value, dict):
            value = [value[vertex] for vertex in sorted(value, key=str)]
        if not isinstance(value, list | tuple) or not all(c is None or type(c) in (int, str) for c in value):
            return None
        names = PALETTE if {*value} <= {*PALETTE} else tuple(dict.fromkeys(value))
        colours = [names.index(c) if type(c) is str else -1 if c is None else c - first for c in value]
        if len(colours) == size + 1 and colours[0] < 0:  # Vertices that count from 1.
            del colours[0]
        while colours and colours[-1] < 0:
            colours.pop()
        return None if len(colours) > size else tuple(colours) or NOTHING

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        size = len(arguments[0])
        found: dict[str, list[Solution]] = {}
        groups = {**by_wording(text, r"\d+"), "dictionaries": re.findall(r"\{.*?\}", text)}
        for wording, lines in groups.items():
            rows = [[int(word) for word in re.findall(r"-?\d{1,9}(?![\d:])", line)] for line in lines]
            whole = [row for row in rows if len(row) == size]
            ends = [row[-1] for row in rows if row]  # A line for each vertex.
            if not whole and len(ends) % size == 0:
                whole = [ends[start : start + size] for start in range(0, len(ends), size)]
            for convention in self.conventions:
                read = (self.read(row, arguments, convention) for row in whole)
                found[f"{convention} {wording}"] = [colours for colours in read if colours]
        return found
