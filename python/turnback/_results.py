"""What searches return and raise."""

import os
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from turnback import _native

_REASONS = {
    "timeout": "the time ran out",
    "max_nodes": "the nodes ran out",
    "shard": "other shards hold the rest",
    "cancelled": "the search was cancelled",
}


class Stopped(Exception):
    """The search ended before it had answered the question, so that no partial result passes for a whole one.

    `reason` is "timeout", "max_nodes", "shard" or "cancelled". `found` is what it had by then, if anything:
    a count's lower bound, or the best cost and solution so far.
    """

    def __init__(self, reason: str, found: Any = None) -> None:
        super().__init__(reason, found)
        self.reason = reason
        self.found = found

    def __str__(self) -> str:
        so_far = f"; the count is at least {self.found}" if type(self.found) is int else ""
        return _REASONS[self.reason] + so_far


class Unproved(Stopped):
    """An optimisation that was stopped after it had found a solution."""

    def __str__(self) -> str:
        return f"{super().__str__()}; the best so far costs {self.found[0]!r}, and is not proved the best"


class CheckpointError(Exception):
    """A checkpoint is damaged, in use, from another job, or at odds with another. It is left as it is."""


@dataclass(frozen=True)
class Stats:
    """What a search cost. A node is the root or an allowed choice; `levels` has the nodes by depth.

    With a key, `repeats` of the nodes had been met before, which `saved` so many nodes below them.
    """

    nodes: int
    rejected: int
    levels: list[int]
    seconds: float
    repeats: int = 0
    saved: int = 0


class Interval(NamedTuple):
    """An estimated figure, and the range that holds the true one about 19 times in 20."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """The predicted size of a whole search. If `is_exact`, it was small enough to be counted instead.

    `saved` is the further nodes that a key spares a count.
    """

    nodes: Interval
    solutions: Interval
    seconds: Interval
    is_exact: bool
    saved: Interval = field(default=Interval(0, 0, 0))


@dataclass(frozen=True)
class Mistake:
    """A mistake in a problem: its kind, the choices that show it, and what to fix."""

    kind: str
    choices: list[str]
    advice: str


@dataclass(frozen=True, repr=False)
class _Verdict:
    passed: bool
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Audit(_Verdict):
    """What an audit found. It is true if the whole tree was covered without a mistake."""

    mistakes: list[Mistake]


@dataclass(frozen=True, repr=False)
class Report(_Verdict):
    """What a check of answers found, with the first 100 of each kind. It is true if nothing is wrong."""

    invalid: list[str]
    repeated: list[str]
    missing: list[str]


@dataclass(frozen=True)
class Page:
    """An interactive picture of a search. A notebook shows it inline; `html` is a file that works offline."""

    html: str = field(repr=False)
    _element: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file, whole or not at all."""
        _native.save(path, self.html.encode())

    def _repr_html_(self) -> str:
        return self._element
