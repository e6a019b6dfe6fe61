"""Exact cover: choose options so that each item is in exactly one of them."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Literal

from turnback._arguments import FilePath, drain, limits, share
from turnback._results import Report
from turnback._search import Textbook
from turnback.cover._problem import Cover, Solution
from turnback.queens import merge

__all__ = ["Cover", "check", "count", "merge", "solutions", "solve", "textbook"]


def _checked(problem: Cover) -> Cover:
    if not isinstance(problem, Cover):
        raise TypeError(f"the problem must be a Cover, not {type(problem).__name__}")
    return problem


def count(
    problem: Cover,
    *,
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    checkpoint: FilePath | None = None,
    shard: tuple[int, int] | None = None,
) -> int:
    """The number of solutions, of any size. Repeated subproblems are counted once, in at most 1 GiB.

    `checkpoint` saves the work, and resumes from it. `shard=(i, m)` does share i of m, from 1, and then
    raises `Stopped`, since that is no total: `merge` adds up the shards' checkpoints.
    """
    return _checked(problem)._native.count(checkpoint, share(shard), limits(limit, None, timeout, threads))


def solutions(
    problem: Cover, *, limit: int | None = None, timeout: float | None = None
) -> Iterator[Solution]:
    """Every solution, lazily, as the names of its options in the order in which they were given."""
    feed = _checked(problem)._native.solutions(limits(limit, None, timeout))
    return map(problem._named, drain(feed))


def solve(problem: Cover, *, timeout: float | None = None, threads: int | None = None) -> Solution | None:
    """The first of `solutions`, or None if there is none."""
    options = _checked(problem)._native.solve(limits(None, None, timeout, threads))
    return None if options is None else problem._named(options)


def check(problem: Cover, solution: Iterable[Hashable]) -> Report:
    """Check that the options of these names are a solution, by rules that share nothing with the solvers."""
    numbers, names = _checked(problem)._numbers, list(solution)
    fault = next((f"there is no option {name!r}" for name in names if name not in numbers), None)
    fault = fault or problem._native.fault([numbers[name] for name in names], list(map(repr, names)))
    return Report(not fault, fault or "valid", [repr(tuple(names))] if fault else [], [], [])


def textbook(problem: Cover, strategy: Literal["first-item", "fewest"] = "fewest") -> Textbook:
    """Algorithm X as it is taught, for `Search` to trace, explore, estimate or audit."""
    return Textbook(f"exact cover, {strategy}", _checked(problem)._native.textbook(strategy), problem._named)
