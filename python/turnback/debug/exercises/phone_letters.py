"""Every word that some keys of a telephone can spell."""

import itertools
from collections.abc import Iterator

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.sequences import Text, Words

KEYS = {"2": "abc", "3": "def", "4": "ghi", "5": "jkl", "6": "mno", "7": "pqrs", "8": "tuv", "9": "wxyz"}


class PhoneLetters(Exercise):
    name = "phone-letters"
    words = "phone|keypad|letter_?comb|mno"
    parameters = (Text("digits", "[2-9]{1,7}", (lambda digits: [*map(int, digits)], int)),)
    notation = Words(lambda arguments: rf"\b[{''.join(map(KEYS.__getitem__, arguments[0]))}]+\b", "[A-Za-z]")
    noun = "word"
    judges_method = "letterCombinations"
    constants = tuple(KEYS.values())
    probed = (0, 8, 10)

    def inputs(self) -> list[Arguments]:
        return [(digits,) for digits in (*KEYS, "23", "22", "97", "456", "828", "2739")]

    def solve(self, digits: str) -> Iterator[Solution]:
        return map("".join, itertools.product(*(KEYS[digit] for digit in digits)))

    def clash(self, partial: Solution, case: Case) -> str | None:
        [digits] = case.arguments
        for letter, digit in zip(partial, digits, strict=False):
            if letter not in KEYS[digit]:
                return f"{letter} is not on key {digit}"
        return "it has more letters than there are digits" if len(partial) > len(digits) else None
