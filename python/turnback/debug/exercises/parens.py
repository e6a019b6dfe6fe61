"""Balanced parentheses. A solution is the word itself."""

from collections.abc import Iterator
from functools import cache

from turnback.debug.exercises.base import Case, Exercise, Flaw, Textbook
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.brackets import Brackets
from turnback.debug.notations.sequences import Number


class Parens(Exercise):
    name = "parens"
    words = "parenth|paranth|parens|bracket|brace"
    hints = r"[\"'][()]+[\"']|\(\{"
    # A program may take the length of a word, and not its pairs.
    parameters = (Number("n", (lambda n: 2 * n,)),)
    notation = Brackets()
    noun = "word"
    judges_method = "generateParenthesis"
    fixed_sizes = range(3, 7)

    def inputs(self) -> list[Arguments]:
        return [(n,) for n in range(1, 7)]

    def solve(self, n: int) -> Iterator[Solution]:
        return (word for word in _prefixes(n) if len(word) == 2 * n)

    def textbook(self, case: Case) -> Textbook:
        nodes = len(_prefixes(case.size))
        return Textbook(nodes, tries=2 * nodes, depth=2 * case.size)

    def label(self, case: Case) -> str:
        return f"{case.size} pair{'s' * (case.size > 1)}"

    def flaw(self, solution: Solution, case: Case) -> Flaw:
        if len(solution) != 2 * case.size:
            text = f"its length is {len(solution)}, not {2 * case.size}"
            is_short = len(solution) < 2 * case.size
            return Flaw(text, breaks_rule=not is_short, is_unfinished=is_short)
        return super().flaw(solution, case)

    def clash(self, partial: Solution, case: Case) -> str | None:
        for length in range(1, len(partial) + 1):
            opened = partial[:length].count("(")
            if opened > case.size:
                return f"it opens more than {case.size} pair{'s' * (case.size > 1)}"
            if 2 * opened < length:
                return f"bracket {length} closes nothing"
        return None


@cache
def _prefixes(n: int) -> list[str]:
    found = [""]
    for prefix in found:
        found += (word for word in (prefix + "(", prefix + ")") if word.count(")") <= word.count("(") <= n)
    return found
