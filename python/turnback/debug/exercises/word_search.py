"""Whether a word can be traced through neighbouring cells, none of them twice."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from turnback.debug.exercises.base import Case, Exercise, Shape
from turnback.debug.notations.base import Arguments, Form, Parameter, is_table, typed_rows
from turnback.debug.notations.sequences import Text
from turnback.debug.notations.walks import MOVES, Square, Trails


@dataclass(frozen=True)
class Letters(Parameter):
    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        return (lambda rows: [list(row) for row in rows], list)

    def resembles(self, example: Any) -> bool:
        return is_table(example) and all(str(c).isalpha() and len(str(c)) == 1 for r in example for c in r)

    def typings(self) -> Sequence[Callable[[Any], str]]:
        return [partial(typed_rows, gap, "\n") for gap in (" ", "")]


class WordSearch(Exercise):
    name = "word-search"
    words = r"word_?search|def exist\b|(board|grid|mat\w*), *word"
    hints = r"word"
    parameters = (Letters("board"), Text("word"))
    notation = Trails()
    shapes = (Shape.EXISTS,)
    probed = range(2, 12)
    other_sizes = (lambda case: len(case.arguments[0][0]), lambda case: len(case.arguments[1]))
    judges_method = "exist|isWordExist"

    def inputs(self) -> Iterator[Arguments]:
        yield from ((("A",), word) for word in "AB")
        yield from ((("AB", "CD"), word) for word in "AB AC DC DB ABDC AD ABA BC DCAB ABDCA".split())  # noqa: SIM905
        # Few letters make many false starts. A walk that may wrap round or cross itself makes a near miss.
        dice = random.Random(1)
        for height, width in ((1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3)):
            for letters in ("AB", "ABC", "AAB", "ABCDE") * max(1, height * width // 2):
                rows = tuple("".join(dice.choices(letters, k=width)) for _ in range(height))
                walk = [(dice.randrange(height), dice.randrange(width))]
                is_fair = dice.random() < 0.6
                for _ in range(dice.randint(2, 7)):
                    near = [(walk[-1][0] + down, walk[-1][1] + right) for down, right in MOVES.values()]
                    fair = [(r, c) for r, c in near if 0 <= r < height and 0 <= c < width]
                    options = [square for square in fair if square not in walk] if is_fair else near
                    walk += dice.sample(options, min(1, len(options)))
                yield rows, "".join(rows[r % height][c % width] for r, c in walk)

    def solve(self, rows: Sequence[str], word: str) -> list[tuple[Square, ...]]:
        letters = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
        trails: list[tuple[Square, ...]] = [(square,) for square in letters if letters[square] == word[0]]
        for letter in word[1:]:
            steps = (
                (t, (t[-1][0] + down, t[-1][1] + right)) for t in trails for down, right in MOVES.values()
            )
            trails = [(*trail, to) for trail, to in steps if letters.get(to) == letter and to not in trail]
        return trails

    def steps(self, case: Case) -> int:
        return 1000 * case.size * len(case.arguments[1])
