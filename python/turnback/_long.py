"""Counts a problem that is written in Python unit by unit: on an executor, or with a checkpoint."""

import pickle
import time
import zlib
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, TypeVar

from turnback import _driver, _native
from turnback._arguments import FilePath, Limits
from turnback._driver import Subtotals
from turnback._methods import Subject
from turnback._results import CheckpointError, Stopped

T = TypeVar("T")

# A checkpoint holds no larger subtotal, so that its sum has room.
TOO_LARGE = 2**112
# These three are part of a checkpoint's meaning.
SOUNDING_STEPS, SOUNDING_DEPTH, SOUNDING_SEED = 30_000, 1_000, 0


def count(
    subject: Subject,
    limits: Limits,
    executor: Executor | None,
    checkpoint: FilePath | None,
    progress: _driver.Progress,
) -> int:
    name = type(subject.problem).__name__
    # As everywhere, a budget of nodes is spent on one thread, so that it is exact.
    executor = executor if limits.max_nodes is None else None
    pickled = _pickled(subject, executor) if executor else b""
    run = _Run(subject, limits)
    ledger = partial(run.open, f"Python {name}", checkpoint)
    if executor is None:
        return _driver.count(name, ledger, run.count_here, _Here(), 1, progress)
    run.far = _Far(pickled, run.tree.checksum(), limits)
    return _driver.count(name, ledger, run.far, executor, progress=progress)


def _pickled(subject: Subject, executor: Executor) -> bytes:
    dumps: Callable[[object], bytes] = pickle.dumps
    if type(executor).__module__.startswith("distributed"):
        # Dask's own pickler, which also sends the classes that a notebook defines.
        dumps = __import__("cloudpickle").dumps
    try:
        return dumps(subject)
    except Exception as error:
        raise TypeError(
            f"{type(subject.problem).__name__} cannot be pickled for the workers: {error}. Define its class "
            "and its key at the top level of a module, and keep no lambda, generator, lock or open file in it"
        ) from error


class _Here(Executor):
    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(work(*args, **kwargs))
        return future


_latest_tree: dict[bytes, _native.Tree] = {}


@dataclass
class _Far:
    """Counts units on a worker, which cuts the tree for itself, once."""

    pickled: bytes
    checksum: int
    limits: Limits

    def __call__(self, units: list[int]) -> Subtotals:
        try:
            methods = pickle.loads(self.pickled).methods()
        except (AttributeError, ImportError) as error:
            raise TypeError(
                f"a worker cannot unpickle the problem: {error}. Define it in a module that they can import"
            ) from error
        if (tree := _latest_tree.get(self.pickled)) is None:
            tree = _native.Tree(methods, Limits())
            _latest_tree.clear()
            _latest_tree[self.pickled] = tree
        if tree.checksum() != self.checksum:
            raise ValueError(
                "a worker's copy of the problem has another tree. Its choices must come in the same order in "
                "every process, which a set's do not: sort them"
            )
        return tree.count(methods, units, self.limits)[0]


class _Run:
    """The job's ledger, under the search's limits, for counts of any size."""

    ledger: _native.Ledger
    far: _Far | None = None

    def __init__(self, subject: Subject, limits: Limits) -> None:
        self.subject, self.limits, self.started = subject, limits, time.monotonic()
        self.methods = subject.methods()
        self.tree = _native.Tree(self.methods, limits)
        self.total = self.unsaved_units = self.nodes = 0
        self.left, self.reason = 1, ""

    def open(self, name: str, checkpoint: FilePath | None) -> "_Run":
        self.ledger = self.tree.ledger(name, _sounding(self.methods) if checkpoint else 0, checkpoint)
        finished = self.ledger.finished()
        self.total = sum(subtotal for _, subtotal in finished)
        try:
            if not self.agrees_with(finished):
                raise CheckpointError(
                    f'{checkpoint}: it belongs to another problem that is also named "{name}"'
                )
        except BaseException:
            self.close()
            raise
        return self

    def agrees_with(self, finished: Subtotals) -> bool:
        """Recounts a few units for a second or so, since trees may differ where no sounding reaches."""
        ranked = sorted(finished, key=lambda pair: pair[1], reverse=True)
        until = time.monotonic() + 1
        for unit, subtotal in ranked[:: len(ranked) // 32 + 1]:
            recount = self.tree.count(self.methods, [unit], Limits(timeout=self.limits_left().timeout))[0]
            if recount and recount != [(unit, subtotal)]:
                return False
            if time.monotonic() > until:
                break
        return True

    def limits_left(self) -> Limits:
        limit, nodes, seconds, _ = self.limits
        seconds = seconds and max(self.started + seconds - time.monotonic(), 0)
        return Limits(limit, nodes and nodes - self.nodes, seconds)

    def count_here(self, units: list[int]) -> Subtotals:
        subtotals, reason, (nodes, *_) = self.tree.count(self.methods, units, self.limits_left())
        self.reason, self.nodes = reason or "", self.nodes + nodes
        return subtotals

    def take(self, most: int) -> list[int]:
        if self.far:
            self.far.limits = self.limits_left()
        return self.ledger.take(most)

    def record(self, subtotals: Subtotals) -> tuple[int, float]:
        """Units that a file cannot hold, or that the limit cut short, are counted and not saved."""
        limit = self.limits.limit
        saved = [pair for pair in subtotals if pair[1] < (TOO_LARGE if limit is None else limit)]
        self.total += sum(subtotal for _, subtotal in subtotals)
        self.unsaved_units += len(subtotals) - len(saved)
        left, share = self.ledger.record(saved)
        self.left = 0 if limit is not None and self.total >= limit else left - self.unsaved_units
        if self.limits_left().timeout == 0:
            self.reason = "timeout"
        return (0 if self.reason else self.left), (share if self.left else 1)

    def answer(self) -> int:
        if self.left:
            raise Stopped(self.reason, self.total)
        return self.total if self.limits.limit is None else min(self.total, self.limits.limit)

    def close(self) -> None:
        self.ledger.close()


def _sounding(methods: Any) -> int:
    """A checksum of what fixed random paths meet on their way down the tree."""
    random, checksum, steps = Random(SOUNDING_SEED).random, 0, 0
    while steps < SOUNDING_STEPS:
        path: list[object] = []
        while len(path) < SOUNDING_DEPTH:
            is_solution, offered = bool(methods.is_solution()), list(methods.choices())
            allowed = [
                at for at, choice in enumerate(offered) if not methods.allows or methods.allows(choice)
            ]
            checksum = zlib.crc32(repr((is_solution, len(offered), allowed)).encode(), checksum)
            steps += 1 + len(offered)
            if not allowed:
                break
            path.append(offered[allowed[int(random() * len(allowed))]])
            methods.choose(path[-1])
        for choice in reversed(path):
            methods.undo(choice)
    return checksum
