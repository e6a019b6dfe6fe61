"""Balanced parentheses: count, list, sample, rank and check.

Each function takes `kinds`, the brackets as opening and closing pairs such as "()[]{}", and `max_depth`,
the most that may be open at once.
"""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Literal

from turnback import _native
from turnback._arguments import drain, limits, optional, seed_or_random, whole
from turnback._results import Report
from turnback._search import Textbook

__all__ = ["check", "count", "rank", "sample", "textbook", "unrank", "words"]


def _rules(kinds: str, max_depth: int | None) -> _native.Brackets:
    return _native.Brackets(kinds, optional("max_depth", max_depth))


def _bytes(name: str, index: int) -> bytes:
    index = whole(name, index, most=math.inf)
    return index.to_bytes((index.bit_length() + 7) // 8, "little")


def count(n: int, *, kinds: str = "()", max_depth: int | None = None, timeout: float | None = None) -> int:
    """The number of words of n pairs."""
    return _rules(kinds, max_depth).count(whole("n", n), limits(timeout=timeout))


def words(n: int, *, kinds: str = "()", max_depth: int | None = None, start: int = 0) -> Iterator[str]:
    """Every word of n pairs, lazily, from the one at index `start`. Opening brackets sort first."""
    return drain(_rules(kinds, max_depth).words(whole("n", n), _bytes("start", start)))


def sample(
    n: int, count: int = 1, *, kinds: str = "()", max_depth: int | None = None, seed: int | None = None
) -> list[str]:
    """`count` independent random words of n pairs, each as likely as any other."""
    found = list(
        drain(_rules(kinds, max_depth).sample(whole("n", n), seed_or_random(seed), whole("count", count)))
    )
    if len(found) < count:
        raise ValueError(f"no word of {n} pairs has a depth of at most {max_depth}")
    return found


def rank(word: str, *, kinds: str = "()", max_depth: int | None = None) -> int:
    """The index of a word, from 0, in the order of `words`."""
    return _rules(kinds, max_depth).rank(word)


def unrank(n: int, index: int, *, kinds: str = "()", max_depth: int | None = None) -> str:
    """The word of n pairs at this index, from 0, in the order of `words`."""
    return _rules(kinds, max_depth).unrank(whole("n", n), _bytes("index", index))


def check(
    words: str | Iterable[str], *, all: int | None = None, kinds: str = "()", max_depth: int | None = None
) -> Report:
    """Check one word, or a collection of them. With `all=n`, every word of n pairs must be there, once."""
    rules = _rules(kinds, max_depth)
    if isinstance(words, str) and all is None:
        return Report(*rules.check_word(words))
    given = words.split() if isinstance(words, str) else list(words)
    for index, word in enumerate(given):
        if not isinstance(word, str):
            raise TypeError(f"the word at index {index} is a {type(word).__name__}, not a str")
    return Report(*rules.check(json.dumps(given, indent=0, ensure_ascii=False), optional("all", all)))


def textbook(
    n: int,
    strategy: Literal["unpruned", "counters"] = "counters",
    *,
    kinds: str = "()",
    max_depth: int | None = None,
) -> Textbook:
    """The search as it is taught, for `Search` to trace, explore, estimate or audit."""
    return Textbook(f"{n} pairs, {strategy}", _rules(kinds, max_depth).textbook(whole("n", n), strategy), str)
