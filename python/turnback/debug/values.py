"""Copies of the program's values that later changes cannot reach."""

import dataclasses
from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from types import ModuleType

SCALARS = {int, bool, str, float, type(None)}
DEEPEST = 6
MOST_ITEMS = 300_000


def attributes(value: object) -> dict[str, object] | None:
    """The attributes of an instance of one of the program's own classes."""
    if type(value).__module__ not in ("__main__", "types") or isinstance(value, tuple | list | dict | Enum):
        return None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()), *vars(type(value))]
    found = {
        name: getattr(value, name, None)
        for name in names
        if not name.startswith("__") and _is_plain(value, name)
    }
    return {name: part for name, part in found.items() if is_data(part)}


def _is_plain(value: object, name: str) -> bool:
    """Whether reading the attribute runs none of the program's code."""
    declared = getattr(type(value), name, None)
    return name in getattr(value, "__slots__", ()) or not hasattr(declared, "__get__")


def is_data(value: object) -> bool:
    return not (callable(value) or isinstance(value, ModuleType))


def frozen(value: object, objects: int = 0, room: int = 30_000) -> object:
    """A deep copy made of built-in types. Up to `objects` levels of instances become dictionaries.

    What cannot be copied, holds itself, or has more items than there is room for, becomes `...`.
    """
    holders = [0] * (DEEPEST + 1)

    def copy(value: object, objects: int, depth: int) -> object:
        nonlocal room
        if type(value) in SCALARS:
            return value
        if depth > DEEPEST or id(value) in holders[:depth]:
            return ...
        holders[depth] = id(value)
        if isinstance(value, list | tuple | deque | bytearray | range | set | frozenset | Mapping):
            room -= 1 + len(value)
            if room < 0:
                raise OverflowError
            if isinstance(value, Mapping):
                return {key: copy(item, objects, depth + 1) for key, item in value.items()}
            items = [item if type(item) in SCALARS else copy(item, objects, depth + 1) for item in value]
            if isinstance(value, set | frozenset):
                return Unordered(sorted(items, key=repr))
            return tuple(items) if isinstance(value, tuple) else items
        if isinstance(value, Enum):
            return copy(value.value, objects, depth + 1)
        if type(value).__module__ in ("numpy", "array") and hasattr(value, "tolist"):
            return copy(value.tolist(), objects, depth + 1)
        if objects and (parts := attributes(value)):
            return copy(parts, objects - 1, depth + 1)
        return ...

    try:
        return copy(value, objects, 0)
    except OverflowError:
        return ...


class Unordered(list[object]):
    """The copy of a set, whose members may no longer be hashable."""

    def __repr__(self) -> str:
        return f"{{{super().__repr__()[1:-1]}}}" if self else "set()"


def variables(scope: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """The data in a scope by name, with objects opened up: `n`, `self.board`, `self.board.rows`."""
    for name, value in scope.items():
        if name.startswith(("__", ".")) or not is_data(value):
            continue
        parts = None if type(value) in SCALARS else attributes(value)
        if parts is None:
            yield prefix + name, value
        elif prefix.count(".") < 2:
            yield from variables(parts, f"{prefix}{name}.")


def shown(value: object, width: int = 60) -> str:
    try:
        text = repr(value)
    except ValueError:  # Python refuses to write out a number of thousands of digits.
        text = "..."
    return text if len(text) <= width else text[: width - 3] + "..."


def differences(name: str, before: object, after: object) -> Iterator[tuple[str, str]]:
    """Each place in a variable that differs, and what was done to it."""
    if before == after:
        return
    if isinstance(before, Unordered) and isinstance(after, Unordered):
        for verb, one, other in (("adds {} to", after, before), ("removes {} from", before, after)):
            yield from (
                (f"{name} {item}", f"{verb.format(shown(item))} {name}") for item in one if item not in other
            )
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from differences(f"{name}[{index}]", old, new)
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from differences(f"{name}[{key!r}]", before.get(key, ...), after.get(key, ...))
    elif isinstance(before, list) and isinstance(after, list) and len(after) > len(before):
        yield name, f"adds {shown(after[-1])} to {name}"
    else:
        yield name, f"sets {name}" if "[" in name else f"changes {name} to {shown(after)}"


def items_changed(before: object, after: object) -> Iterator[object]:
    """The plain values that were overwritten."""
    if isinstance(before, dict) and isinstance(after, dict):
        before, after = [*before.values()], [*map(after.get, before)]
    if isinstance(before, list) and isinstance(after, list):
        for old, new in zip(before, after, strict=False):
            yield from items_changed(old, new)
    elif before != after and type(before) in SCALARS:
        yield before
