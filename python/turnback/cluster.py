"""Counts on a cluster, through any `concurrent.futures.Executor`. The scheduling is the executor's."""

from concurrent.futures import Executor
from functools import partial

from turnback import _driver, _native
from turnback._arguments import FilePath, whole
from turnback.cover import Cover, _checked

__all__ = ["count_cover", "count_queens"]


def count_queens(
    n: int,
    executor: Executor,
    *,
    checkpoint: FilePath | None = None,
    unique: bool = False,
    gpu: bool = False,
    max_in_flight: int = _driver.MOST_IN_FLIGHT,
    progress: _driver.Progress = None,
) -> int:
    """The number of solutions for n, counted in batches by the executor's workers, one core each.

    `executor` may also be a Dask `Client`. `checkpoint` is the same file as the command's, and the same call
    resumes from it. At most `max_in_flight` batches are submitted and unfinished. Progress is shown on a
    terminal or in a notebook, unless `progress` is True, False, or a function that takes the share done.
    With `gpu`, each worker counts on its graphics card.
    """
    n = whole("n", n)
    ledger = partial(_native.queens_ledger, n, bool(unique), checkpoint)
    counter = partial(_native.queens_units, n, bool(gpu))
    return _driver.count(f"queens {n}", ledger, counter, executor, max_in_flight, progress)


def count_cover(
    problem: Cover,
    executor: Executor,
    *,
    checkpoint: FilePath | None = None,
    max_in_flight: int = _driver.MOST_IN_FLIGHT,
    progress: _driver.Progress = None,
) -> int:
    """As `count_queens`, for an exact cover. The workers get the problem with their batches."""
    native = _checked(problem)._native
    counter = partial(_native.cover_units, native.job(), native.text())
    return _driver.count(
        "exact cover", partial(native.ledger, checkpoint), counter, executor, max_in_flight, progress
    )
