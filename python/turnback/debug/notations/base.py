"""What a notation supplies: a `Parameter` writes inputs, and a `Notation` reads solutions."""

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

Solution = str | tuple[Any, ...]
"""One answer to an exercise, right or wrong, in the one form that the exercise uses."""
NOTHING = ""
"""What is read from a board on which nothing was placed."""
Arguments = tuple[Any, ...]
Form = Callable[[Any], object]
"""Writes a fresh copy of a value, as a program may expect it."""


@dataclass(frozen=True)
class Parameter:
    """One part of an exercise's input."""

    name: str

    @abstractmethod
    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        """Likeliest first, for a file that mentions these constants and modules."""

    def resembles(self, example: object) -> bool:
        """Whether a value that stands in the file may be the author's own input."""
        return False

    def forms_like(self, example: object, sample: object, mentioned: Collection[object]) -> Sequence[Form]:
        forms = self.forms(mentioned) if self.resembles(example) else ()
        return [form for form in forms if _outline(form(sample)) == _outline(example)]

    def typings(self) -> Sequence[Callable[[Any], str]]:
        """The ways to type it at a prompt."""
        return (str,)


def _outline(value: object) -> tuple[type, ...]:
    """The types that are nested in a value, from the outside in."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    kind = list if isinstance(value, tuple) else type(value)
    return (kind, *max(map(_outline, items), key=len, default=()))


class Notation(ABC):
    conventions: tuple[str, ...] = ("",)
    """What no single value settles, such as whether its numbers count from 0 or from 1."""

    @abstractmethod
    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        """One solution, or the start of one, if the value has that shape."""

    def may_hold(self, value: object) -> bool:
        return isinstance(value, list | tuple | dict | str)

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        """The solutions in a text, for each way of reading it."""
        return {}


def literals(text: str) -> Iterator[object]:
    """The lists, tuples, sets and dictionaries that were printed."""
    depth = start = 0
    for bracket in re.finditer(r"[][(){}]", text):
        if bracket[0] in "[({":
            start = start if depth else bracket.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
                    yield ast.literal_eval(text[start : bracket.end()])


def by_wording(text: str, item: str) -> dict[str, list[str]]:
    """The lines that hold items, less their labels, grouped by the other words on them.

    This tells `Solution 2: 4 7` from `The input is 4 7 9`, without knowing what either says.
    """
    groups: dict[str, list[str]] = {}
    for line in text.splitlines():
        body = re.split(r"[:=]|^\s*\d+[.)] ", line)[-1]
        if re.search(rf"{item}|[\[({{]\s*[\])}}]", body):
            wording = re.sub(r"[\W\d]|set", "", re.sub(item, "", line))
            groups.setdefault(wording, []).append(body)
    return groups


def is_table(value: object) -> bool:
    """Whether the value is several rows of one length."""
    if not isinstance(value, list | tuple) or len(value) < 2:
        return False
    return all(isinstance(row, list | tuple | str) and len(row) == len(value[0]) > 1 for row in value)


def typed_rows(gap: str, end: str, rows: Sequence[Sequence[object]]) -> str:
    return end.join(gap.join(map(str, row)) for row in rows)
