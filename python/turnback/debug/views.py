"""The ways to read an answer from what a program returned, printed or left in its variables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

from turnback.debug.exercises.base import Case, Flaw, Shape
from turnback.debug.notations.base import NOTHING, Solution, is_table, literals
from turnback.debug.program.running import Run
from turnback.debug.values import Unordered, frozen

MOST_TEXT = 100_000
DENIAL = re.compile(
    r"\b(no|not|none|false|cannot|impossible|unsolvable|failed)\b|n't|^\s*(0|-1)\s*$", re.I | re.M
)
ASSENT = re.compile(r"\b(yes|true|possible|exists?|found|can be)\b|^\s*1\s*$", re.I | re.M)


class Place(IntEnum):
    KEPT = 0
    PRINTED = 1
    RETURNED = 2


Answer = int | list[Solution] | None
"""A yes or a no, a count, the solutions, or nothing that the view can read."""


@dataclass(frozen=True)
class View:
    place: Place
    shape: Shape
    runs: Sequence[Run]
    answers: Sequence[Answer]
    is_list: bool = False
    """Whether the solutions came as a list, and not just one after another in print."""
    name: str = ""
    """The variable that holds it."""

    @cached_property
    def pairs(self) -> list[tuple[Run, Answer]]:
        return [(run, answer) for run, answer in zip(self.runs, self.answers, strict=True) if not run.crash]

    def is_right(self, case: Case, answer: Answer) -> bool:
        if self.shape == Shape.EXISTS:
            return bool(answer) == bool(case.count)
        if not isinstance(answer, list):
            return (answer or 0) == case.count
        if self.shape == Shape.ONE and answer:
            return case.exercise.accepts(answer[0], case)
        if case.exercise.is_ordered:
            return answer == [*case.solutions]
        return len(answer) == case.count and Counter(answer) == Counter(case.solutions)

    @cached_property
    def passes(self) -> int:
        return sum(self.is_right(run.case, answer) for run, answer in self.pairs)

    @property
    def is_all_right(self) -> bool:
        return self.passes == len(self.pairs)

    @cached_property
    def fit(self) -> int:
        """On how many inputs it read something."""
        is_stated = self.is_list and self.place == Place.RETURNED  # An empty list is an answer there.
        return sum(answer is not None and (answer != [] or is_stated) for _, answer in self.pairs)

    @cached_property
    def valid(self) -> int:
        """How many right solutions it holds."""
        lists = ((run.case, answer) for run, answer in self.pairs if isinstance(answer, list))
        return sum(case.exercise.accepts(solution, case) for case, answer in lists for solution in {*answer})

    @cached_property
    def flaws(self) -> list[tuple[Case, Flaw]]:
        """What is wrong with the first few things in each answer that are no solutions."""
        found = []
        for run, answer in self.pairs:
            case, exercise = run.case, run.case.exercise
            wrong = [s for s in answer if not exercise.accepts(s, case)] if isinstance(answer, list) else []
            found += [(case, exercise.flaw(solution, case)) for solution in wrong[:5]]
        return found

    @cached_property
    def amounts(self) -> list[tuple[int, int]]:
        """For each input, the solutions given and the solutions that exist."""
        most = 1 if self.shape in (Shape.EXISTS, Shape.ONE) else 1 << 60
        given = (len(answer) if isinstance(answer, list) else answer or 0 for _, answer in self.pairs)
        return [(count, min(most, run.case.count)) for count, (run, _) in zip(given, self.pairs, strict=True)]

    @property
    def is_over(self) -> bool:
        return any(given > exist for given, exist in self.amounts)

    @property
    def agrees(self) -> bool:
        """Whether it finds something where, and only where, there is something, and meets both."""
        return {(given > 0, exist > 0) for given, exist in self.amounts} == {(False, False), (True, True)}

    @property
    def is_flimsy(self) -> bool:
        """Any text that is no denial passes for a yes, which takes several inputs to mean something."""
        return (self.shape, self.place) == (Shape.EXISTS, Place.PRINTED) and len(self.pairs) < 5

    def is_one_in(self, place: Place) -> bool:
        return (self.shape, self.place) == (Shape.ONE, place)


def views_of(runs: Sequence[Run], place: Place) -> list[View]:
    """The views that read something, of the shapes that the exercise allows."""
    find = {Place.RETURNED: _returned, Place.PRINTED: _printed, Place.KEPT: _kept}[place]
    return [view for view in find(runs) if view.shape in runs[0].case.exercise.shapes and view.fit]


def _returned(runs: Sequence[Run]) -> Iterator[View]:
    returned = [run.returned for run in runs]
    for values in (returned, *_parts(returned)):
        yield from _value_views(Place.RETURNED, runs, values)
        if any(type(value) in (bool, int) for value in values) and all(
            value in (-1, 0, 1, None) for value in values
        ):
            is_count = Shape.COUNT in runs[0].case.exercise.shapes and _has_counter(runs, values)
            if not is_count:
                yield View(
                    Place.RETURNED,
                    Shape.EXISTS,
                    runs,
                    [None if value is None else value == 1 for value in values],
                )


def _has_counter(runs: Sequence[Run], values: Sequence[object]) -> bool:
    """A 1 is a yes only in an exercise where judges ask for that, and not for a count."""
    return (
        any(type(value) is int for value in values)
        and runs[0].case.exercise.textbook(runs[0].case) is not None
    )


def _kept(runs: Sequence[Run]) -> Iterator[View]:
    # A solver that says it failed has given no solution, whatever it left on the board.
    says_so = any(run.result is True for run in runs)
    denied = [run.result is False or (says_so and not run.returned) for run in runs]
    for name in dict.fromkeys(name for run in runs for name in run.kept):
        values = [run.kept.get(name) for run in runs]
        is_fixed = len(runs) > 1 and bool(values[0]) and all(value == values[0] for value in values)
        is_input = all(value in run.inputs for run, value in zip(runs, values, strict=True))
        for view in _value_views(Place.KEPT, runs, values):
            if (view.valid > 0 and is_input) or (is_fixed and not view.is_all_right):
                continue
            answers = [
                [] if no and view.shape == Shape.ONE else a
                for a, no in zip(view.answers, denied, strict=True)
            ]
            yield replace(view, answers=answers, name=name)


def _parts(values: Sequence[object]) -> Iterator[list[object]]:
    """The parts of results such as `(count, boards)` or `{"solved": True, "grid": grid}`."""
    records = [
        dict(enumerate(value)) if isinstance(value, tuple) and len(value) <= 3 else value or {}
        for value in values
    ]
    tables = [record for record in records if isinstance(record, dict) and len(record) <= 8]
    if len(tables) == len(values) and len({len(table) for table in tables if table}) == 1:
        yield from ([table.get(key) for table in tables] for key in max(tables, key=len))


def _value_views(place: Place, runs: Sequence[Run], values: Sequence[Any]) -> Iterator[View]:
    exercise = runs[0].case.exercise
    is_size = all(value == run.case.size for run, value in zip(runs, values, strict=True))
    if place == Place.RETURNED or not is_size:
        yield View(place, Shape.COUNT, runs, [value if type(value) is int else None for value in values])
    if not any(exercise.notation.may_hold(value) for value in values):
        return
    for convention in exercise.notation.conventions:
        ones: list[Answer] = []
        lists: list[Answer] = []
        for run, value in zip(runs, values, strict=True):
            arguments, read = run.case.arguments, exercise.notation.read
            one = None if value is None or value == [] else read(value, arguments, convention)
            ones.append(None if one is None else [one] * (one != NOTHING))
            is_blank = one == NOTHING and is_table(value) and not any(map(any, value))
            lists.append(None if is_blank else _listed(value, run.case, convention))
        yield View(place, Shape.ONE, runs, ones)
        yield View(place, Shape.MANY, runs, lists, is_list=True)


def _listed(value: object, case: Case, convention: str) -> list[Solution] | None:
    if not isinstance(value, list | tuple):
        return None
    solutions = []
    for item in value:
        if (solution := case.exercise.notation.read(item, case.arguments, convention)) is None:
            return None
        solutions.append(solution)
    return solutions


def _finished(found: list[Solution], case: Case) -> list[Solution]:
    exercise = case.exercise
    return [s for s in found if exercise.accepts(s, case) or not exercise.flaw(s, case).is_unfinished]


def _numbers(text: str) -> list[int]:
    """The whole numbers on lines that stand alone. Lines that come again and again are solutions."""
    lines = re.sub(r"\[[^]]*\]+|\{[^}]*\}|(\d+,? +){2,}\d+", "", text).replace(",0", "0").splitlines()
    wordings = [re.sub(r"\d+", "0", line) for line in lines]
    times = Counter(wordings)
    single = " ".join(line for line, wording in zip(lines, wordings, strict=True) if times[wording] == 1)
    return [int(word) for word in re.findall(r"(?<![\d.])\d{1,18}(?!\.?\d)", single)]


def _is_echo(runs: Sequence[Run], numbers: Sequence[int | None]) -> bool:
    """Whether they only repeat the input's size or a part of it, as in "with 3 colours"."""
    given = zip(*((run.case.size, *run.case.arguments) for run in runs), strict=False)
    return any(
        all(number in (None, own) for number, own in zip(numbers, part, strict=True)) for part in given
    )


def _printed(runs: Sequence[Run]) -> Iterator[View]:
    texts = [
        (run.printed + run.result if isinstance(run.result, str) else run.printed)[:MOST_TEXT]
        * (not run.crash)
        for run in runs
    ]
    if not any(texts):
        return
    exercise = runs[0].case.exercise
    readings = [
        exercise.notation.printed(text, run.case.arguments) for run, text in zip(runs, texts, strict=True)
    ]
    for style in dict.fromkeys(style for reading in readings for style in reading):
        answers = [[s for s in reading.get(style, []) if s != NOTHING] for reading in readings]
        variants = [answers]
        if Shape.ONE in exercise.shapes and Shape.EXISTS in exercise.shapes:  # It may show its progress.
            variants.append([_finished(found, run.case) for run, found in zip(runs, answers, strict=True)])
        for lists in variants[: 1 + (variants[-1] != answers)]:
            is_one = Shape.ONE in exercise.shapes and all(len({*found}) <= 1 for found in lists)
            yield View(Place.PRINTED, Shape.ONE if is_one else Shape.MANY, runs, lists)
    last_values = [frozen(next(reversed([*literals(text)]), None)) for text in texts]
    last_values = [[*value] if isinstance(value, Unordered) else value for value in last_values]
    yield from (view for view in _value_views(Place.PRINTED, runs, last_values) if view.is_list)
    is_count = _has_counter(runs, [int(text) for text in texts if text.strip() in ("0", "1")])
    if not is_count and any(DENIAL.search(text) or ASSENT.search(text) for text in texts):
        yield View(
            Place.PRINTED, Shape.EXISTS, runs, [not DENIAL.search(text) if text else None for text in texts]
        )
    # A count is a whole number at a fixed place among the first or the last few. "No solution" has none.
    numbers = [*map(_numbers, texts)]
    for index in (-1, -2, -3, -4, 0, 1, 2) if Shape.COUNT in exercise.shapes else ():
        counts = [found[index] if -len(found) <= index < len(found) else None for found in numbers]
        if not _is_echo(runs, counts):
            said = (
                0 if re.search(r"\bno(ne)?\b(?!\. of)", text, re.I) else count
                for text, count in zip(texts, counts, strict=True)
            )
            yield View(Place.PRINTED, Shape.COUNT, runs, list(said), name=f"number {index}")
