"""A problem stated in Python's values, and its translation into the DLX format."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import Any

from turnback import _native
from turnback._arguments import FilePath, whole

Option = Iterable[Hashable] | Mapping[Any, Hashable]
Times = int | tuple[int, int] | range
Solution = tuple[Any, ...]

_MOST_TIMES = 2**32 - 1
_NOT_IN_A_WORD = re.compile(r"[\s:|\0\ufeff\ud800-\udfff]")


class Cover:
    """An exact cover problem. Items, colours and the options' names are any hashable values.

    `options` maps names to options. It may also be a list of options, or a NumPy matrix of 0 and 1 with a
    row for each option; their names are then their indices. An option is a collection of items, or a dict
    from items to colours, with None for no colour.

    A `secondary` item is in at most one option of a solution, or in any number that give it the same colour.
    Every other item is primary, and in exactly one, unless `bounds` maps it to a number or to (least, most).
    If `primary` lists those items, one that no option holds leaves no solution, and any other is an error.
    """

    def __init__(
        self,
        options: Mapping[Any, Option] | Iterable[Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        bounds: Mapping[Any, Times] | None = None,
    ) -> None:
        items = _Items(primary, secondary, bounds or {})
        if hasattr(options, "__array__") and getattr(options, "ndim", None) == 2:
            options = _rows(options, items)
        elif isinstance(options, str | bytes | Set) or not isinstance(options, Iterable):
            kind = type(options).__name__
            raise TypeError(f"options are a dict, a list or a matrix, not {kind}; Cover.parse reads text")
        named = options.items() if isinstance(options, Mapping) else enumerate(options)
        lines = [items.line(name, option) for name, option in named]
        self._names: Sequence[Any] = list(options) if isinstance(options, Mapping) else range(len(lines))
        self._native = _native.Cover("\n".join([items.declarations(), *lines, ""]))

    @classmethod
    def parse(cls, text: str) -> "Cover":
        """Read text in Knuth's DLX format. The options' names are their indices, from 0."""
        return cls._of(_native.Cover(text))

    @classmethod
    def read(cls, path: FilePath) -> "Cover":
        """As `parse`, for a file."""
        return cls._of(_native.Cover.read(path))

    @classmethod
    def _of(cls, native: _native.Cover) -> "Cover":
        problem = cls.__new__(cls)
        problem._native, problem._names = native, range(native.option_count())
        return problem

    def entries(self, name: Hashable) -> dict[str, str | None]:
        """An option's items with their colours, spelt as in the DLX format."""
        return dict(self._native.entries(self._numbers[name]))

    def __str__(self) -> str:
        """The problem in the DLX format, with the options in their order."""
        return self._native.text()

    def __repr__(self) -> str:
        return f"<exact cover of {len(self._names):,} options>"

    def __getstate__(self) -> tuple[str, Sequence[Any]]:
        return str(self), self._names

    def __setstate__(self, state: tuple[str, Sequence[Any]]) -> None:
        self._native, self._names = _native.Cover(state[0]), state[1]

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        return {name: number for number, name in enumerate(self._names)}

    def _named(self, numbers: Iterable[int]) -> Solution:
        return tuple(numbers if isinstance(self._names, range) else map(self._names.__getitem__, numbers))


class _Words(dict[Any, str]):
    """Gives each value a word of its own, as like it as the format allows."""

    def __init__(self) -> None:
        self.taken: set[str] = set()

    def __missing__(self, value: Any) -> str:
        word = _NOT_IN_A_WORD.sub("_", _spelt(value)) or "_"
        while word in self.taken:
            word += f"~{len(self)}"
        self.taken.add(word)
        self[value] = word
        return word


def _spelt(value: Any) -> str:
    return ",".join(map(_spelt, _in_order(value))) if isinstance(value, tuple | frozenset) else str(value)


def _in_order(values: Iterable[Any]) -> Iterable[Any]:
    """A set's own order differs between processes, and the order of solutions and units would with it."""
    is_unordered = isinstance(values, set | frozenset)
    return sorted(values, key=lambda value: (_spelt(value), type(value).__name__)) if is_unordered else values


class _Items:
    """The items so far. A primary item that `primary` did not list is declared by its first use."""

    def __init__(
        self, primary: Iterable[Hashable] | None, secondary: Iterable[Hashable], bounds: Mapping[Any, Times]
    ) -> None:
        self.words, self.colours, self.is_closed = _Words(), _Words(), primary is not None
        self.secondary = {item: self.words[item] for item in _in_order(secondary)}
        self.bounds = {item: _bounds(item, times) for item, times in bounds.items()}
        for item in [*_in_order(() if primary is None else primary), *bounds]:
            if item in self.secondary:
                raise ValueError(f"{item!r} is secondary, so it cannot be primary or have bounds")
            self.words[item]

    def line(self, name: Any, option: Any) -> str:
        try:
            words = dict(self._entries(option))
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"option {name!r}: {error}") from None
        if not words:
            # The format has no empty option. One with only a secondary item is in no solution either.
            return self.secondary.setdefault(_NOTHING, self.words[_NOTHING])
        return " ".join(words.values())

    def _entries(self, option: Any) -> Iterator[tuple[Any, str]]:
        if isinstance(option, str) and _NOT_IN_A_WORD.search(option):
            raise ValueError(f"{option!r} would be read letter by letter; give a list of items")
        option, held = option.tolist() if hasattr(option, "tolist") else option, set()
        pairs = option.items() if isinstance(option, Mapping) else map(self._split, _in_order(option))
        for item, colour in pairs:
            if item in held:
                hint = "; a matrix of 0 and 1 must be a NumPy array" if item in (0, 1) else ""
                raise ValueError(f"it holds {item!r} twice{hint}")
            if colour is not None and item not in self.secondary:
                raise ValueError(f"it gives the colour {colour!r} to {item!r}, which is not secondary")
            if self.is_closed and item not in self.words:
                raise ValueError(f"{item!r} is neither in primary nor in secondary")
            held.add(item)
            yield item, self.words[item] if colour is None else f"{self.words[item]}:{self.colours[colour]}"

    def _split(self, entry: Any) -> tuple[Any, str | None]:
        """Reads "x:red" as the format does, if x is a secondary item."""
        if isinstance(entry, str) and entry not in self.words:
            item, _, colour = entry.partition(":")
            if colour and item in self.secondary:
                return item, colour
        return entry, None

    def declarations(self) -> str:
        words = self.words.items()
        primary = [self.bounds.get(item, "") + word for item, word in words if item not in self.secondary]
        if not primary:
            raise ValueError("the problem has no primary item")
        return " ".join([*primary, "|", *self.secondary.values()])


class _Nothing:
    def __str__(self) -> str:
        return "nothing"


_NOTHING = _Nothing()


def _bounds(item: Any, times: Times) -> str:
    name = f"bound of {item!r}"
    if isinstance(times, range) and times.step == 1:
        times = times.start, times.stop - 1
    pair = tuple(times) if isinstance(times, tuple | list) else (times, times)
    if len(pair) != 2:
        raise ValueError(f"the bounds of {item!r} are {times!r}; give a number, or (least, most)")
    least = whole(f"the lower {name}", pair[0], 0, _MOST_TIMES)
    return f"{least}:{whole(f'the upper {name}', pair[1], max(least, 1), _MOST_TIMES)}|"


def _rows(matrix: Any, items: _Items) -> list[list[int]]:
    """The columns of each row's ones. Every column is an item, even one of zeros."""
    matrix = matrix.__array__()
    rows, columns = ((matrix != 0) & (matrix != 1)).nonzero()
    if len(rows):
        value = matrix[rows[0], columns[0]]
        raise ValueError(f"the matrix has {value} in row {rows[0]}, column {columns[0]}; expected 0 or 1")
    columns = range(matrix.shape[1])
    for item in items.words:
        if item not in columns:
            raise ValueError(f"{item!r} is not a column of the matrix, which has {len(columns)}, from 0")
    for column in () if items.is_closed else columns:
        items.words[column]
    return [row.nonzero()[0].tolist() for row in matrix]
