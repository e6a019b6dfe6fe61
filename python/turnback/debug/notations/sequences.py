"""Numbers, strings and flat lists, as inputs and as solutions."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from turnback.debug.notations.base import Arguments, Form, Notation, Parameter, Solution, by_wording


@dataclass(frozen=True)
class Number(Parameter):
    other_forms: tuple[Form, ...] = ()

    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        return (int, *self.other_forms)

    def resembles(self, example: object) -> bool:
        return type(example) is int and 1 < example <= 100


@dataclass(frozen=True)
class Numbers(Parameter):
    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        return (list,)

    def resembles(self, example: object) -> bool:
        return isinstance(example, list | tuple) and {*map(type, example)} == {int} and max(example) > 1

    def typings(self) -> Sequence[Callable[[Any], str]]:
        return [lambda items, gap=gap: gap.join(map(str, items)) for gap in " ,\n"]


@dataclass(frozen=True)
class Text(Parameter):
    pattern: str = "[A-Za-z]+"
    """What an author's own example looks like."""
    other_forms: tuple[Form, ...] = ()

    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        return (str, *self.other_forms)

    def resembles(self, example: object) -> bool:
        is_spelled = isinstance(example, list) and all(len(str(item)) == 1 for item in example)
        text = "".join(map(str, example)) if isinstance(example, list) and is_spelled else example
        return isinstance(text, str) and bool(re.fullmatch(self.pattern, text))

    def typings(self) -> Sequence[Callable[[Any], str]]:
        return (str, " ".join) if self.other_forms else (str,)


@dataclass(frozen=True)
class Items(Notation):
    """A solution that is a list of numbers or of strings: `[4, 7]`, `{4, 7}`, `4 7` or `47`."""

    item: str = r"-?\d+"
    is_ordered: bool = True
    may_be_packed: bool = True
    """Whether each item is one character, so that no gaps are needed."""
    may_be_empty: bool = False

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        if isinstance(value, str):
            is_list = not re.search(r"\w", re.sub(self.item, "", value))
            return self._solution(re.findall(self.item, value)) if is_list else None
        if not isinstance(value, list | tuple) or not all(type(item) in (int, str) for item in value):
            return None
        # A list of whole words is a list of solutions.
        is_one = not self.may_be_packed or all(len(item) == 1 for item in value if isinstance(item, str))
        is_one = is_one and all(item == "" or re.fullmatch(self.item, str(item)) for item in value)
        return self._solution(map(str, value)) if is_one else None

    def _solution(self, words: Iterable[str]) -> Solution:
        parts = "".join(words) if self.may_be_packed else words
        items = [int(part) if part.isdecimal() else part for part in parts]
        return tuple(items if self.is_ordered else sorted(items, key=str))

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        found: dict[str, list[Solution]] = {}
        for wording, lines in by_wording(text, self.item).items():
            groups = [group for line in lines for group in re.findall(r"[\[({]([^][(){}]*)[\])}]", line)]
            cuts = {"brackets": groups} if groups else {"lines": lines}
            if self.may_be_packed and (not groups or "'" in lines[0]):
                cuts["words"] = re.findall(self.item, " ".join(lines))
            for cut, parts in cuts.items():
                solutions = [self._solution(re.findall(self.item, part)) for part in parts]
                # Without brackets, the empty solution is a blank that cannot be seen.
                is_unseen = self.may_be_empty and cut != "brackets" and () not in solutions
                found[f"{cut} {wording}"] = [*solutions, *[()] * is_unseen]
        return found


LETTERS = r"\b[a-e]+\b"


@dataclass(frozen=True)
class Words(Notation):
    """A solution that is a string, which a program may also hold as a list of its parts."""

    word: Callable[[Arguments], str]
    """Gives the pattern of a printed solution."""
    part: str
    joiner: str = ""

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        if isinstance(value, list | tuple) and all(re.fullmatch(self.part, str(part)) for part in value):
            return self.joiner.join(map(str, value)).lower()
        is_word = isinstance(value, str) and re.fullmatch(f"(?:{self.part}|{re.escape(self.joiner)})*", value)
        return str(value).lower() if is_word else None

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        word = self.word(arguments)
        found: dict[str, list[Solution]] = {}
        for wording, lines in by_wording(text.lower(), word).items():
            rows = [re.findall(word, line) for line in lines]
            found[f"words {wording}"] = [word for row in rows for word in row]
            found[f"lines {wording}"] = [self.joiner.join(row) for row in rows if row]
        return found
