"""Every way to reach a target by adding up candidates. A solution is its numbers, sorted."""

from collections.abc import Iterator, Sequence

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.sequences import Items, Number, Numbers


class CombinationSum(Exercise):
    name = "combination-sum"
    words = "comb[a-z]*[_ ]?sum|candidates.*target|sum[_ ]?comb"
    hints = r"target|total|remain"
    parameters = (Numbers("candidates"), Number("target"))
    notation = Items(is_ordered=False, may_be_packed=False)
    noun = "combination"
    judges_method = "combinationSum"
    probed = (2, 3, 5)
    reuses = True

    def inputs(self) -> list[Arguments]:
        """A judge promises that no candidate is below 2."""
        in_order = [((2,), 2), ((2,), 3), ((2, 3), 5), ((2, 4), 4), ((2, 3), 6), ((2, 3, 5), 8), ((2, 3), 9)]
        in_order += [((3, 5), 2), ((2, 3, 6, 7), 7), ((3, 4, 5), 12), ((2, 3, 4, 5), 9), ((4, 6, 9), 11)]
        return [*in_order, ((3, 2), 2), ((5, 2, 3), 8), ((7, 3, 2, 6), 9), ((8, 4, 7, 3), 11)]

    def solve(self, candidates: Sequence[int], target: int) -> Iterator[tuple[int, ...]]:
        if target == 0:
            yield ()
        ordered = sorted(candidates)
        for index, first in enumerate(ordered):
            if first <= target and first not in ordered[:index]:
                later = ordered[index + (not self.reuses) :]
                yield from ((first, *rest) for rest in self.solve(later, target - first))

    def clash(self, partial: Solution, case: Case) -> str | None:
        total = sum(item for item in partial if isinstance(item, int))
        return f"it adds up to {total}" if total > case.arguments[1] else None


class EachOnce(CombinationSum):
    variant = "each number at most once"
    words = required_words = r"sum_? ?(2|ii)\b|subset|subseq|\bonce\b|(no|without) rep|one time"
    reuses = False
    judges_method = "combinationSum2"


class WithRepeatedNumbers(EachOnce):
    """Only a judge promises that a number may be given twice, and that each sum is wanted once."""

    required_words = r"def combination_?sum_?2"
    replaces = EachOnce

    def inputs(self) -> list[Arguments]:
        return [*super().inputs(), ((1, 1), 1), ((2, 1, 1), 3), ((2, 5, 2, 1, 2), 5), ((1, 2, 7, 6, 1, 5), 8)]
