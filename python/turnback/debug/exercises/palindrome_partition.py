"""Every way to cut a string into palindromes."""

from collections.abc import Iterator

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.sequences import LETTERS, Items, Text


class PalindromePartition(Exercise):
    name = "palindrome-partition"
    words = "palin|is_?pal|partition"
    hints = r"::-1|reversed"
    parameters = (Text("s"),)
    notation = Items(LETTERS, may_be_packed=False)
    noun = "partition"
    judges_method = "partition"
    probed = (1, 3, 5)

    def inputs(self) -> list[Arguments]:
        words = "a aa ab aab abb aba abc aaa abba abca abab aaba abaa"
        words += " abcba abcda aabaa abacab abccba abcdba abaccb"
        return [(word,) for word in words.split()]

    def solve(self, text: str) -> Iterator[tuple[str, ...]]:
        if not text:
            yield ()
        for end in range(1, len(text) + 1):
            if text[:end] == text[:end][::-1]:
                yield from ((text[:end], *rest) for rest in self.solve(text[end:]))

    def clash(self, partial: Solution, case: Case) -> str | None:
        for piece in partial:
            if not piece or piece != piece[::-1]:
                return f'"{piece}" is no palindrome'
        return None if case.arguments[0].startswith("".join(partial)) else "the pieces spell something else"
