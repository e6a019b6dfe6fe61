"""What repaired programs call: an undo that cannot be wrong."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from functools import reduce
from types import TracebackType
from typing import Any, TypeVar

from turnback.debug.values import DEEPEST, SCALARS

T = TypeVar("T")


class Undo:
    """Puts variables back as they were at the start of a `with` block.

    A variable is given as a lambda that reads it, through whose closure it can be written, and a path of
    attributes. With `keeps_success`, a block that is left by `return guard.leaving(value)` is not undone.
    `tail` is how many lines below the `with` the code after the recursive call begins, if that matters.
    """

    def __init__(
        self, places: list[tuple[Callable[[], object], list[str]]], keeps_success: bool, tail: int
    ) -> None:
        self.places = places
        self.keeps_success = keeps_success
        self.after = tail and sys._getframe(1).f_lineno + tail - 1
        self.has_succeeded = False
        self.values: list[object] = []
        self.contents: list[tuple[Any, Any]] = []

    def __enter__(self) -> "Undo":
        self.values = [reduce(getattr, path, read()) for read, path in self.places]
        self.contents = [(part, part.copy()) for value in self.values for part in _containers(value)]
        return self

    def leaving(self, value: T) -> T:
        self.has_succeeded = (
            self.keeps_success and (value is None or value is not False) and bool(self.after or value)
        )
        return value

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        # An undo with a wrong index may fail by itself, on a line after the recursive call.
        is_in_undo = trace is not None and 0 < self.after < trace.tb_lineno
        if self.has_succeeded or (error and not (is_in_undo and isinstance(error, LookupError | ValueError))):
            return False
        for container, contents in self.contents:
            _refill(container, contents)
        for (read, path), value in zip(self.places, self.values, strict=True):
            if path:
                setattr(reduce(getattr, path[:-1], read()), path[-1], value)
            elif read.__closure__:
                read.__closure__[0].cell_contents = value
            else:
                read.__globals__[read.__code__.co_names[0]] = value
        return True


def _containers(value: Any, depth: int = 0) -> Iterator[Any]:
    if isinstance(value, list | set | dict | deque | bytearray) or getattr(value, "shape", None):
        yield value
    if depth < DEEPEST and isinstance(value, list | tuple | dict):
        items = value.values() if isinstance(value, dict) else value
        for item in items if {*map(type, items)} - SCALARS else ():
            yield from _containers(item, depth + 1)


def _refill(container: Any, contents: Any) -> None:
    if isinstance(container, set | dict | deque):
        container.clear()
        (container.extend if isinstance(container, deque) else container.update)(contents)
    else:
        container[:] = contents
