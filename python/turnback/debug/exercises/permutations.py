"""Every order of some distinct items."""

import itertools
from collections.abc import Iterator, Sequence

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.exercises.subsets import NUMBERS, REPEATS, WORD, WORDS, repeat_in
from turnback.debug.notations.base import Arguments, Parameter, Solution
from turnback.debug.notations.sequences import LETTERS, Items, Number, Numbers


class Permutations(Exercise):
    name = "permutations"
    words = r"permut|perms?(\b|_)|anagram"
    parameters: tuple[Parameter, ...] = (Numbers("items"),)
    notation = Items()
    noun = "permutation"
    judges_method = "permute"

    def inputs(self) -> list[Arguments]:
        return [(items,) for items in NUMBERS]

    def solve(self, items: Sequence[object] | int) -> Iterator[Solution]:
        return itertools.permutations(range(1, items + 1) if isinstance(items, int) else items)

    def clash(self, partial: Solution, case: Case) -> str | None:
        return repeat_in(partial)


class WithRepeats(Permutations):
    variant = "of items that may repeat"
    required_words = "def permute_?unique"
    judges_method = "permuteUnique"
    replaces = Permutations

    def inputs(self) -> list[Arguments]:
        return [(items,) for items in (*NUMBERS[:3], *REPEATS)]

    def solve(self, items: Sequence[object] | int) -> Iterator[Solution]:
        return iter(dict.fromkeys(super().solve(items)))

    def clash(self, partial: Solution, case: Case) -> str | None:
        return None


class OfLetters(Permutations):
    parameters = (WORD,)
    notation = Items(LETTERS)

    def inputs(self) -> list[Arguments]:
        return [(word,) for word in WORDS]


class OfFirstNumbers(Permutations):
    variant = "of 1 to n"
    # Queens that ignore the diagonals give the same.
    required_words = "^(?!.*queen).*perm"
    parameters = (Number("n"),)

    def inputs(self) -> list[Arguments]:
        return [(n,) for n in range(1, 6)]
