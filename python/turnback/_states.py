"""Shows, compares and copies the state of a user's problem, for the explorer and the audit."""

import copy
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

DEEPEST = 8


def attributes(value: object) -> dict[str, object]:
    slots = (name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ()))
    names = (*getattr(value, "__dict__", ()), *(name for name in slots if not name.startswith("__")))
    found = {name: getattr(value, name, None) for name in names}
    return {
        name: part for name, part in found.items() if not (callable(part) or isinstance(part, ModuleType))
    }


def view(problem: object) -> str:
    """The problem's own `str`, or else its attributes, one to a line."""
    if type(problem).__str__ is not object.__str__:
        return str(problem)
    lines = (f"{name} = {value!r}" for name, value in attributes(problem).items())
    return "\n".join(line if len(line) <= 200 else line[:197] + "..." for line in lines)


def outline(value: Any, name: str = "", depth: int = 0) -> Iterator[str]:
    """Every part of a value on a line of its own, as the audit needs it to name the part that differs."""
    indent = "    " * depth
    if hasattr(value, "tolist"):
        value = value.tolist()
    parts: list[tuple[str, object]]
    if isinstance(value, list | tuple | deque):
        parts = [("", item) for item in value]
    elif isinstance(value, Mapping):
        # Reading a `defaultdict` or a `Counter` leaves empty entries behind, which change nothing.
        has_default = hasattr(value, "__missing__")
        items = ((f"{key!r}: ", item) for key, item in value.items() if not has_default or item)
        parts = sorted(items, key=lambda part: part[0])
    elif isinstance(value, set | frozenset):
        members = ("".join(map(str.strip, outline(item, "", depth + 1))).rstrip(",") for item in value)
        yield f"{indent}{name}{{{', '.join(sorted(members))}}},"
        return
    elif not (parts := [(f"{key}: ", item) for key, item in attributes(value).items()]):
        # Sums that are added to and taken from do not come back to the last bit.
        text = f"{round(value, 9) + 0.0:.12g}" if isinstance(value, float) else repr(value)
        yield f"{indent}{name}{type(value).__name__ if ' at 0x' in text else text},"
        return
    yield f"{indent}{name}["
    for key, part in parts if depth < DEEPEST else ():
        yield from outline(part, key, depth + 1)
    yield f"{indent}],"


@dataclass(eq=False, repr=False)
class Offer:
    """A choice by its place, so that a copy of the problem can make its own copy of that choice."""

    index: int
    value: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Offer) and (
            self.value is other.value or [*outline(self.value)] == [*outline(other.value)]
        )

    def __repr__(self) -> str:
        return repr(self.value)


class Audited:
    """A problem as the audit needs it: one that can be copied, compared and verified."""

    key = cost = bound = bound_from = keep = None

    def __init__(self, problem: Any) -> None:
        self.problem = problem
        self.offered: list[object] = []

    def copy(self) -> "Audited":
        return copy.deepcopy(self)

    def choices(self) -> list[Offer]:
        self.offered = list(self.problem.choices())
        return [Offer(index, value) for index, value in enumerate(self.offered)]

    def allows(self, offer: Offer) -> object:
        return not hasattr(self.problem, "allows") or self.problem.allows(self.offered[offer.index])

    def choose(self, offer: Offer) -> None:
        if not hasattr(self.problem, "verify") and not self.allows(offer):
            raise LookupError("without verify(), nothing below a rejected choice can be judged")
        self.problem.choose(self.offered[offer.index])

    def undo(self, offer: Offer) -> None:
        self.problem.undo(self.offered[offer.index])

    def is_solution(self) -> object:
        return self.problem.is_solution()

    def verify(self) -> object:
        return getattr(self.problem, "verify", self.problem.is_solution)()

    def __eq__(self, other: object) -> bool:
        assert isinstance(other, Audited)
        if any("__eq__" in vars(kind) for kind in type(self.problem).__mro__[:-1]):
            return bool(self.problem == other.problem)
        return [*outline(self.problem)] == [*outline(other.problem)]

    def __repr__(self) -> str:
        return view(self.problem).replace("\n", ", ")

    def __format__(self, _: str) -> str:
        return "\n".join(outline(self.problem))
