"""Watches what tracing cannot see: a computed index that is negative, and so counts from the end."""

import ast
from typing import Any

from turnback.debug.program.meter import Meter
from turnback.debug.program.running import Program, Run
from turnback.debug.program.source import Patch

MOST_STEPS = 30_000


def wrapped_index(program: Program, run: Run) -> str:
    """A note on the first such index, from a copy in which subscripts report what they are given."""
    source = program.source
    # `path[-1]` and `path[-k]` count from the end on purpose.
    plain = ast.Constant | ast.UnaryOp | ast.Slice | ast.Tuple
    nodes = [
        node for function in source.functions for node in function.nodes if isinstance(node, ast.Subscript)
    ]
    nodes = [node for node in nodes if not isinstance(node.slice, plain)]
    patches = []
    for number, node in enumerate(nodes):
        for part, opening in ((node.value, "__indexed__("), (node.slice, f"__index_of__({number}, ")):
            start, end = source.span(part)
            patches += [Patch(start, start, opening), Patch(end, end, ")")]
    indexed: list[Any] = []
    notes: list[str] = []

    def note_indexed(value: object) -> object:
        indexed.append(value)
        return value

    def note_index(number: int, index: object) -> object:
        value = indexed.pop()
        is_sequence = isinstance(value, list | tuple | str | bytearray) or hasattr(value, "ndim")
        if not notes and is_sequence and type(index) is int and -len(value) <= index < 0:
            node = nodes[number]
            notes.append(
                f"Note: on line {node.lineno}, the index in {ast.unparse(node)} was {index}. "
                f"Python counts a negative index from the end, so this is item {len(value) + index}."
            )
        return index

    try:
        watched = Program(
            source, program.entry, patches, {"__indexed__": note_indexed, "__index_of__": note_index}
        )
    except SyntaxError:
        return ""
    watched.run(run.case, Meter(MOST_STEPS))
    return "".join(notes)
