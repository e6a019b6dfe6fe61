"""The world as a program sees it: a keyboard, a screen, the names that a judge supplies, and no windows."""

import builtins
import importlib
import io
import os
import random
import sys
import time
import timeit
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from turnback.debug.program.meter import Meter, OutOfSteps

MOST_OUTPUT = 1_000_000
MOST_ENTERS = 200
JUDGES_MODULES = "typing collections itertools functools math heapq bisect copy string re sys random operator"
DISPLAYS = ("tkinter", "pygame", "turtle", "matplotlib", "doctest")
"""Modules that would open a window or run the program again. They are replaced by `Inert`."""


class Inert:
    """Takes any use, and does nothing."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> "Inert":
        return self

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (Inert,)


class Console(io.StringIO):
    """Keeps what is printed. The input is typed at it, and then Enter, until the user goes away."""

    def __init__(self, typed: str) -> None:
        super().__init__()
        self.typed = typed
        self.keyboard = io.TextIOWrapper(io.BytesIO(typed.encode() + b"\n" * bool(typed)))
        self.enters = 0
        """How often the program asked for more than was typed."""

    def write(self, text: str) -> int:
        if self.tell() > MOST_OUTPUT:
            raise OutOfSteps
        return super().write(text)

    def input(self, _prompt: object = "") -> str:
        line = self.keyboard.readline()
        self.enters += not line
        if self.enters > MOST_ENTERS:
            raise SystemExit
        return line.rstrip("\n")

    @contextmanager
    def attached(self, path: str, deepest: int, meter: Meter) -> Iterator[dict[str, Any]]:
        """Gives the program's built-in names."""
        changes: list[tuple[object, str, object]] = [
            (sys, "stdout", self),
            (sys, "stderr", io.StringIO()),
            (sys, "stdin", self.keyboard),
            (sys, "argv", [path, *self.typed.split()]),
            (sys, "setrecursionlimit", Inert()),
            (time, "sleep", Inert()),
            (timeit, "timeit", lambda *_, **__: 1.0),
            (os, "system", Inert()),
        ]
        saved = [(module, name, getattr(module, name, None)) for module, name, _ in changes]
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(deepest + sum(1 for _ in traceback.walk_stack(sys._getframe())))
        random.seed(0)
        try:
            for change in changes:
                setattr(*change)
            yield {
                **_built_in(),
                "input": self.input,
                "raw_input": self.input,
                "__import__": partial(_import, meter),
            }
        finally:
            for change in saved:
                setattr(*change)
            sys.setrecursionlimit(limit)


def _import(meter: Meter, name: str, *rest: Any, **named: Any) -> object:
    if name.partition(".")[0] in DISPLAYS:
        return Inert()
    start = time.process_time()
    module = builtins.__import__(name, *rest, **named)
    meter.excuse(time.process_time() - start)  # A large library takes longer to load than a run may last.
    return module


@cache
def _built_in() -> dict[str, Any]:
    names: dict[str, Any] = {"xrange": range}
    for name in JUDGES_MODULES.split():
        names[name] = importlib.import_module(name)
    # Not every name of every module: `count` is more often a variable that was never set.
    for name in ("typing", "collections"):
        names |= {
            public: getattr(names[name], public) for public in names[name].__all__ if public[0].isupper()
        }
    for module, supplied in {
        "collections": "deque defaultdict namedtuple",
        "itertools": "permutations combinations product chain pairwise accumulate",
        "functools": "cache lru_cache reduce",
        "heapq": "heappush heappop",
        "math": "inf sqrt factorial",
        "copy": "deepcopy",
    }.items():
        names |= {name: getattr(names[module], name) for name in supplied.split()}
    return {**names, **vars(builtins), "exit": sys.exit, "quit": sys.exit}
