"""Checks of the arguments that many functions share, and the Python end of the native iterators."""

import operator
import os
import random
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from turnback import _native

FilePath = str | os.PathLike[str]


class Limits(NamedTuple):
    limit: int | None = None
    max_nodes: int | None = None
    timeout: float | None = None
    threads: int | None = None


def whole(name: str, value: Any, least: int = 0, most: float = sys.maxsize // 2) -> int:
    """The value as an int, if it is a whole number in range."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}")
    if number > most:
        raise ValueError(f"{name} must be at most {most:,}")
    return number


def optional(name: str, value: int | None, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)


def limits(
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Limits:
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be a number of seconds from 0, not {timeout!r}")
    return Limits(
        optional("limit", limit), optional("max_nodes", max_nodes), timeout, optional("threads", threads, 1)
    )


def share(shard: tuple[int, int] | None) -> tuple[int, int] | None:
    if shard is None:
        return None
    index, count = shard
    return whole("shard", index, 1, 2**31), whole("shard", count, 1, 2**31)


def seed_or_random(seed: int | None) -> int:
    return random.SystemRandom().getrandbits(64) if seed is None else whole("seed", seed, most=2**64 - 1)


def drain(feed: _native.Feed) -> Iterator[Any]:
    while batch := feed.take():
        yield from batch
