"""Has a job's units counted by any `concurrent.futures.Executor`. The scheduling is the executor's."""

import math
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import closing
from datetime import timedelta
from queue import Empty, SimpleQueue
from typing import Protocol

from turnback._arguments import whole

Subtotals = list[tuple[int, int]]
Counter = Callable[[list[int]], Subtotals]
Progress = bool | Callable[[float], object] | None

MOST_IN_FLIGHT = 4096
_Batch = tuple[Subtotals, float]


class Ledger(Protocol):
    """What is known of a job, as `_native.Ledger` keeps it."""

    def take(self, most: int) -> list[int]: ...
    def record(self, subtotals: Subtotals) -> tuple[int, float]: ...
    def answer(self) -> int: ...
    def close(self) -> None: ...


def count(
    title: str,
    open_ledger: Callable[[], Ledger],
    counter: Counter,
    executor: Executor,
    max_in_flight: int = MOST_IN_FLIGHT,
    progress: Progress = None,
) -> int:
    """The job's answer. `counter` is pickled for the workers, where it gives each unit its subtotal."""
    pace = _Pace(whole("max_in_flight", max_in_flight, 1))
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor()
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    line = _ProgressLine(title, is_shown=progress is True)
    with closing(open_ledger()) as ledger, closing(line):
        _drive(counter, executor, ledger, pace, progress if callable(progress) else line.show)
        return ledger.answer()


def _count_batch(counter: Counter, units: list[int]) -> _Batch:
    """Runs on a worker: each unit's subtotal, and the seconds taken."""
    started = time.monotonic()
    return counter(units), time.monotonic() - started


def _drive(
    counter: Counter,
    executor: Executor,
    ledger: Ledger,
    pace: "_Pace",
    report: Callable[[float], object],
) -> None:
    submitted: dict[Future[_Batch], tuple[float, int]] = {}
    finished: SimpleQueue[Future[_Batch]] = SimpleQueue()
    left, share = ledger.record([])
    unsent = left
    try:
        while left:
            report(share)
            while len(submitted) < pace.window and (units := ledger.take(pace.batch_size(unsent))):
                future = executor.submit(_count_batch, counter, units)
                submitted[future] = time.monotonic(), len(units)
                unsent -= len(units)
                future.add_done_callback(finished.put)
            subtotals: Subtotals = []
            try:
                future = finished.get(timeout=0.5)
            except Empty:
                pass  # What came earlier may be due for saving by now.
            else:
                subtotals, seconds = future.result()
                sent_at, size = submitted.pop(future)
                pace.learn(size, seconds, time.monotonic() - sent_at)
            left, share = ledger.record(subtotals)
        report(share)
    finally:
        for future in submitted:
            if not future.cancel() and future.done() and not future.exception():
                ledger.record(future.result()[0])


class _Pace:
    """Finds the size of a batch and the number to keep in flight, without knowing the workers.

    A round trip is the way there and back, the wait for a worker, and the work. The way is taken to be the
    least overhead ever seen. The window grows until batches wait about as long as the rest takes, so that
    a queue stands ready for workers that join. It shrinks slowly, since a long queue is heard of late, and
    then from every batch in it.
    """

    def __init__(self, most_in_flight: int) -> None:
        self.most_in_flight = most_in_flight
        self.least_in_flight = min(2, most_in_flight)
        self.window: float = self.least_in_flight
        self.units = 0
        self.seconds = 0.0
        self.latency = math.inf

    def learn(self, units: int, seconds: float, round_trip: float) -> None:
        self.units += units
        self.seconds += seconds
        self.latency = min(self.latency, max(round_trip - seconds, 0))
        step = 3 if round_trip <= 1.5 * (self.latency + seconds) else -1 / 8
        self.window = min(max(self.window + step, self.least_in_flight), self.most_in_flight)

    def batch_size(self, unsent: int) -> int:
        if not self.seconds:
            return 1
        # A batch is long beside a scheduler's cost and its distance, and short beside what a crash may lose.
        full = self.units / self.seconds * min(max(1, 3 * self.latency), 30)
        # Batches grow as the rate becomes known, and shrink at the end, so that the workers finish together.
        return math.ceil(min(full, 32 * self.units, max(unsent / (self.window + 1), full / 8)))


class _ProgressLine:
    def __init__(self, title: str, is_shown: bool) -> None:
        self.title, self.is_shown = title, is_shown
        self.started = self.shown_at = time.monotonic()
        self.first_share: float | None = None

    def show(self, share: float) -> None:
        self.first_share = share if self.first_share is None else self.first_share
        now, gained = time.monotonic(), share - self.first_share
        if self.is_shown and gained and (now - self.shown_at > 0.25 or share == 1):
            self.shown_at = now
            remaining = timedelta(seconds=round((now - self.started) * (1 - share) / gained))
            print(
                f"\r{self.title}: {math.floor(1000 * share) / 10:5.1f}%, {remaining} left  ",
                end="",
                file=sys.stderr,
                flush=True,
            )

    def close(self) -> None:
        if self.shown_at > self.started:
            print(file=sys.stderr)
