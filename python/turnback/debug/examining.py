"""Runs one way of calling the program on an exercise's inputs, smallest first."""

import re
from collections.abc import Sequence
from functools import cached_property

from turnback.debug.exercises.base import Case, Exercise, Shape
from turnback.debug.judging import Judgement, judge
from turnback.debug.program.entries import Entry, Rank, last_index
from turnback.debug.program.meter import Meter
from turnback.debug.program.running import Program, Run
from turnback.debug.views import Place

MISMATCHES = (TypeError, AttributeError, KeyError, ValueError)
"""What an input in the wrong form tends to raise."""
MOST_STEPS = 1_500_000
DEAR_STEPS = 15_000
"""Once a program has failed, larger inputs are tried only while they cost less than this."""


def budget(case: Case) -> int:
    """The steps that a run may take: hundreds of times what a plain program needs."""
    clumsy = case.exercise.steps(case)
    return max(clumsy, min(MOST_STEPS, 100_000 + 10 * clumsy))


def cases_for(entry: Entry, exercise: Exercise) -> list[Case]:
    return [case for case in exercise.cases if entry.only_size in (None, case.size)]


def examine(
    program: Program, exercise: Exercise, known: Sequence[Run], patience: int = DEAR_STEPS
) -> Judgement:
    """Stops early when the program is slow, or has failed and taken more steps than `patience`."""
    done = {run.case: run for run in known if not run.ran_out or run.meter.budget >= budget(run.case)}
    runs: list[Run] = []
    spent = checked = 0
    for case in cases_for(program.entry, exercise):
        run = done.get(case) or program.run(case, Meter(budget(case)))
        runs.append(run)
        spent += run.meter.steps
        if run.is_endless or spent > 2 * MOST_STEPS:
            break
        if spent > patience + 4 * checked and len(runs) > 2:
            checked = spent
            if judge(program, runs).failure:
                break
    return judge(program, runs)


class Trial:
    """A guess at the exercise and at the way to call the program, tried on a few inputs."""

    def __init__(self, program: Program, exercise: Exercise, mentions: int) -> None:
        self.program, self.entry, self.exercise = program, program.entry, exercise
        self.mentions, self.is_named = mentions, mentions > 0
        """Whether the user or the file's own words name the exercise."""
        self.is_hinted = self.is_named or bool(re.search(exercise.hints, program.source.text))
        cases = cases_for(self.entry, exercise)
        self.runs: list[Run] = []
        for case in cases[:6] if self.entry.only_size else (cases[index] for index in exercise.probed):
            most = budget(case) if self.entry.only_size else 20_000 + exercise.steps(case)
            self.runs.append(program.run(case, Meter(most if self.is_named else min(most, 200_000))))
            crashes = sum(bool(run.crash) for run in self.runs if run.case.size >= exercise.least_size)
            if self.runs[-1].is_endless or crashes > 1:
                break
        self.called = {name for run in self.runs for name in run.meter.called}

    @cached_property
    def probed(self) -> Judgement:
        return judge(self.program, self.runs)

    @cached_property
    def judgement(self) -> Judgement:
        return examine(self.program, self.exercise, self.runs)

    @cached_property
    def is_right(self) -> bool:
        """On every input that it finishes."""
        if not (self.probed.is_right or self.probed.is_right_so_far):
            return False
        view = self.judgement.view
        is_meant = self.is_named and self.entry.rank >= Rank.SCRIPT
        is_lucky = (
            view.shape < Shape.ONE and len(view.pairs) < 6 and not (is_meant and view.place != Place.KEPT)
        )
        return self.judgement.is_right_so_far and not is_lucky and not view.is_flimsy

    @property
    def best_known(self) -> Judgement:
        return self.judgement if self.probed.is_right_so_far else self.probed

    @cached_property
    def is_searching(self) -> bool:
        cores = self.program.source.cores
        is_stuck = self.is_hinted and all(run.crash and run.crash.line for run in self.runs)
        return (
            self.exercise.is_check or is_stuck or not cores or any(core.name in self.called for core in cores)
        )

    @property
    def is_set_by_judge(self) -> bool:
        function = self.entry.function
        is_method = function and "Solution" in (function.owner or "") and self.entry.rank == Rank.OUTERMOST
        return bool(function and is_method and function.name in self.exercise.judges_method.split("|"))

    @property
    def is_named_by_function(self) -> bool:
        function = self.entry.function
        return bool(function and re.search(self.exercise.words, f"def {function.name}", re.IGNORECASE))

    @property
    def is_off_by_guess(self) -> bool:
        """Whether a number in the file was taken for a last index, which may be a mistake of ours."""
        return not self.exercise.squares and any(supply is last_index for _, supply in self.entry.literals)

    @property
    def lacks_name(self) -> bool:
        return self.is_named and any(run.crash and run.crash.type is NameError for run in self.runs)

    @cached_property
    def is_answering(self) -> bool:
        """Whether it gives something that a program for another exercise would hardly give."""
        view = self.best_known.view
        hits = [run for run, answer in view.pairs if run.case.count and view.is_right(run.case, answer)]
        if view.shape == Shape.EXISTS:
            return bool(hits) and len(hits) < view.passes >= 0.7 * len(view.runs)
        if view.shape == Shape.COUNT:
            is_like = len({run.case.count for run in hits}) > 1 or (view.agrees and self.is_hinted)
            return view.place != Place.KEPT and is_like
        given, exist = (sum(amounts) for amounts in zip(*view.amounts or [(0, 0)], strict=True))
        is_close = view.valid > 2 and view.place != Place.KEPT and view.valid >= min(given / 2, exist * 0.9)
        return is_close or any(run.case.size > 1 for run in hits)

    def wraps(self, other: "Trial") -> bool:
        """Whether the author meant this way rather than the other, which runs only a part of it."""
        function = self.entry.function
        is_entered = function and function.is_recursive and self.entry.arguments
        if (is_entered or self.entry.is_odd(self.runs[0].case)) and not self.is_answering:
            return False
        is_script = not (other.entry.function or other.entry.only_size)
        if function and is_entered and is_script and function.name in other.called:
            return False  # The script has shown how it is to be called.
        if self.exercise.name == other.exercise.name and self.entry.rank > other.entry.rank:
            cores = {core.name for core in self.program.source.cores}
            is_apart = not cores & self.called & other.called and bool(cores & other.called)
            return self.entry.function is not other.entry.function and self.is_searching and not is_apart
        return (
            self.is_named
            and self.entry.rank >= Rank.SCRIPT
            and self.called > other.called
            and bool(other.entry.function)
            and not other.is_named
        )

    def merit(self) -> tuple[float, ...]:
        """Among wrong ways, the likeliest is the one that the author meant, and that gets furthest."""
        view, rank = self.best_known.view, self.entry.rank
        is_intended = rank >= Rank.SCRIPT and self.is_searching
        return (
            self.is_set_by_judge,
            is_intended and self.is_hinted and self.is_answering,
            is_intended and self.is_named,
            is_intended and self.is_hinted,
            self.is_answering,
            self.mentions,
            self.is_hinted,
            not any(run.crash and issubclass(run.crash.type, MISMATCHES) for run in self.runs),
            rank,
            not self.entry.is_odd(self.runs[0].case),
            self.probed.is_right_so_far,
            self.entry.is_like_example,
            view.passes / len(view.runs) * self.is_answering,
            bool(self.entry.once),
            view.valid * self.is_answering,
            not self.entry.is_full,
            len(view.pairs) / len(view.runs),
            len(self.called),
            not self.entry.only_size,
            sum(run.meter.steps for run in self.runs) > 20 * len(self.runs),
            # Of forms that fail alike, one that is understood gives the search more to do.
            sum(run.meter.steps for run in self.runs if not run.is_endless),
        )
