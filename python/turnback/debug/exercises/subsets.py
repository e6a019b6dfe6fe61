"""Every subset of some distinct items. A solution is its items, sorted."""

import itertools
from collections.abc import Iterator, Sequence

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.notations.base import Arguments, Parameter, Solution
from turnback.debug.notations.sequences import LETTERS, Items, Numbers, Text

# They are in no order, and cannot be taken for their own indices.
NUMBERS = [(5,), (5, 8), (7, 3, 5), (4, 9, 2, 6), (8, 1, 6, 3, 7)]
REPEATS = [(5, 5), (3, 7, 7), (7, 3, 7), (4, 4, 4, 2), (9, 2, 9, 6, 2)]
WORDS = ["a", "ab", "abc", "bdac", "cebad"]
WORD = Text("letters", "[A-Za-z]{2,12}|[0-9]{2,10}", (list,))


def repeat_in(partial: Solution) -> str | None:
    return next((f"it has {item!r} twice" for item in partial if partial.count(item) > 1), None)


class Subsets(Exercise):
    name = "subsets"
    words = "sub_?set(?!s?[_ ]?sum)|power[_ ]?set|subseq"
    parameters: tuple[Parameter, ...] = (Numbers("items"),)
    notation = Items(is_ordered=False, may_be_empty=True)
    noun = "subset"
    judges_method = "subsets"

    def inputs(self) -> list[Arguments]:
        return [(items,) for items in NUMBERS]

    def solve(self, items: Sequence[str]) -> Iterator[Solution]:
        for size in range(len(items) + 1):
            yield from itertools.combinations(sorted(items), size)

    def clash(self, partial: Solution, case: Case) -> str | None:
        return repeat_in(partial)

    def leads_to(self, partial: Solution, solution: Solution) -> bool:
        return {*partial} <= {*solution}

    def next_step(self, partial: Solution, solution: Solution) -> tuple[str, Sequence[object]]:
        item = next(item for item in solution if item not in partial)
        return f"{item!r} after {self.show(partial)}", [item]


class NotEmpty(Subsets):
    variant = "without the empty one"
    required_words = "(non?|except|without|exclud)[^.]{0,12}empty"
    notation = Items(is_ordered=False)

    def solve(self, items: Sequence[str]) -> Iterator[Solution]:
        return filter(None, super().solve(items))


class WithRepeats(Subsets):
    variant = "of items that may repeat"
    required_words = "def subsets_?with_?dup"
    judges_method = "subsetsWithDup"
    replaces = Subsets

    def inputs(self) -> list[Arguments]:
        return [(items,) for items in (*NUMBERS[:3], *REPEATS)]

    def solve(self, items: Sequence[str]) -> Iterator[Solution]:
        return iter(dict.fromkeys(super().solve(items)))

    def clash(self, partial: Solution, case: Case) -> str | None:
        return None


class OfLetters(Subsets):
    parameters = (WORD,)
    notation = Items(LETTERS, is_ordered=False, may_be_empty=True)

    def inputs(self) -> list[Arguments]:
        return [(word,) for word in WORDS]
