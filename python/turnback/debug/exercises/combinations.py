"""Every way to choose k of the numbers 1 to n, or of some distinct items."""

import itertools
from collections.abc import Iterator, Sequence

from turnback.debug.exercises.base import Case
from turnback.debug.exercises.subsets import NUMBERS, WORD, WORDS, Subsets, repeat_in
from turnback.debug.notations.base import Arguments, Parameter, Solution
from turnback.debug.notations.sequences import LETTERS, Items, Number, Numbers


class Combinations(Subsets):
    name = "combinations"
    words = r"combin(e|ations?)(?!um|[a-z_ ]?sum)|combs?\b|combos?\b|choose_?k"
    parameters: tuple[Parameter, ...] = (Number("n"), Number("k"))
    notation = Items(is_ordered=False)
    noun = "combination"
    judges_method = "combine"
    probed = (1, 4, 7)

    def inputs(self) -> list[Arguments]:
        return [(n, k) for n in range(1, 7) for k in range(1, n + 1)]

    def solve(self, items: Sequence[str] | int, k: int) -> Iterator[Solution]:  # type: ignore[override]
        return itertools.combinations(range(1, items + 1) if isinstance(items, int) else sorted(items), k)

    def clash(self, partial: Solution, case: Case) -> str | None:
        k = case.arguments[1]
        return f"it has more than {k}" if len(partial) > k else repeat_in(partial)


class OfNumbers(Combinations):
    parameters = (Numbers("items"), Number("k"))

    def inputs(self) -> list[Arguments]:
        return [(items, k) for items in NUMBERS for k in range(1, len(items) + 1)]


class OfLetters(Combinations):
    parameters = (WORD, Number("k"))
    notation = Items(LETTERS, is_ordered=False)

    def inputs(self) -> list[Arguments]:
        return [(word, k) for word in WORDS for k in range(1, len(word) + 1)]
