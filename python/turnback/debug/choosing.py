"""Works out which exercise a file solves and how it is called, by trying the plausible ways."""

import re
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from turnback.debug.examining import Trial
from turnback.debug.exercises.base import Exercise
from turnback.debug.finding import UsageError, listed
from turnback.debug.program.entries import Entry, Rank, calls_of
from turnback.debug.program.running import Program
from turnback.debug.program.scripts import first_rounds, scripts
from turnback.debug.program.source import Function, Source
from turnback.debug.views import Place

MOST_STEPS = 4_000_000
"""For all the trials together. Each also counts as `TRIAL_STEPS`, for the work of setting it up."""
TRIAL_STEPS = 3000
MOST_SECONDS = 6


def entries(source: Source, exercise: Exercise, name: str | None) -> list[Entry]:
    """Every plausible way to run the program, or its function of this name. The likeliest come first."""
    visible = [function for function in source.functions if function.outer is None]
    if name is None:
        candidates = [f for f in visible if (f.gives_value if exercise.is_check else source.searches(f))]
    elif not (candidates := [f for f in visible if name in (f.name, f.full_name)]):
        names = [function.full_name for function in visible] or ["none"]
        raise UsageError(f"{source.path} has no function {name}; it has {listed(names, 12)}")
    whole = [] if exercise.is_check else scripts(source, exercise)
    found = [entry for function in candidates for entry in calls_of(function, source, exercise, whole)]
    takers = {entry.function for entry in found if entry.function and entry.rank == Rank.OUTERMOST}
    inner = {callee for taker in takers for callee in taker.reach if taker not in callee.reach}

    def highest(entry: Entry) -> Rank:
        return Rank.INNER if entry.function in inner else Rank.SCRIPT if entry.only_size else Rank.OUTERMOST

    found = [replace(entry, rank=min(entry.rank, highest(entry))) for entry in found]
    if name is None or source.calls(None, lambda callee: bool({callee, *callee.reach} & {*candidates})):
        found += whole if exercise.is_check else whole + first_rounds(source, exercise)
    return sorted(found, key=lambda entry: (-entry.rank, bool(entry.only_size)))


class Trials:
    """The ways that were tried on one file. Exercises that it names come first, and may spare the rest."""

    def __init__(
        self,
        source: Source,
        exercises: Sequence[Exercise],
        name: str | None,
        is_told: bool,
        announce: Callable[[Entry, Exercise, bool], None],
    ) -> None:
        self.source, self.name, self.announce = source, name, announce
        self.all: list[Trial] = []
        self.steps_left, self.deadline = MOST_STEPS, time.process_time() + MOST_SECONDS
        text = f"{source.text}\n{PurePath(source.path).stem}"
        exercises = [exercise for exercise in exercises if exercise.is_meant_in(text)]
        replaced = {exercise.replaces for exercise in exercises}
        exercises = [exercise for exercise in exercises if type(exercise) not in replaced]
        self.exercises = exercises
        mentions = {e: is_told + len(re.findall(e.words, text, re.IGNORECASE)) for e in exercises}
        has_search = name is None and any(function.is_recursive for function in source.functions)
        for exercise in sorted(
            exercises, key=lambda e: (e.is_check, -mentions[e], not re.search(e.hints, text))
        ):
            is_named = mentions[exercise] > 0
            if exercise.is_check and (
                has_search or any(t.is_answering for t in self.all if not t.exercise.is_check)
            ):
                break
            if not self._is_settled(is_named):
                self._try(exercise, mentions[exercise])

    def _is_settled(self, is_named: bool) -> bool:
        """Whether more trials could not matter. A named exercise may be that of another search."""
        right = [trial for trial in self.all if trial.is_right and not trial.entry.only_size]
        whole = [trial for trial in right if trial.entry.rank >= Rank.SCRIPT]
        if is_named:
            return bool(whole) and not any(
                all(is_apart(core, t) for t in whole) for core in self.source.cores
            )
        return bool(right) or any(trial.is_set_by_judge for trial in self.all)

    def _try(self, exercise: Exercise, mentions: int) -> None:
        is_named = mentions > 0
        right: list[Entry] = []
        has_named = any(trial.is_named and trial.is_answering for trial in self.all)
        slow: set[Function | None] = set()
        pending = entries(self.source, exercise, self.name)[::-1]
        while pending:
            entry = pending.pop()
            is_outdone = any(other.rank > entry.rank or other.function is entry.function for other in right)
            is_far_fetched = entry.function in slow or (
                has_named and not is_named and entry.rank < Rank.SCRIPT
            )
            if is_outdone or is_far_fetched or self.steps_left < (entry.rank == Rank.GUESS) * MOST_STEPS // 2:
                continue
            if time.process_time() > self.deadline or (entry.rank == Rank.GUESS and self._has_wrapper):
                return
            self.announce(entry, exercise, is_named)
            try:
                trial = Trial(Program(self.source, entry), exercise, mentions)
            except SyntaxError:  # The input cannot stand where the literal did, as in a pattern.
                continue
            self.steps_left -= TRIAL_STEPS + min(100_000, sum(run.meter.steps for run in trial.runs))
            if entry.is_quiet and trial.probed.view.fit and trial.probed.view.place != Place.KEPT:
                self.all.pop()  # The answer is still there, so the rest of the print was noise.
            self.all.append(trial)
            if trial.runs[-1].ran_out and trial.runs[-1].meter.budget > MOST_STEPS // 4:
                slow.add(entry.function)
            if trial.is_right and not entry.only_size:
                right.append(entry)
            elif self.source.traces and not entry.is_quiet and trial.best_known.view.place == Place.PRINTED:
                pending.append(replace(entry, is_quiet=True))

    @property
    def _has_wrapper(self) -> bool:
        """Whether the function to call is so clear that guesses at its helpers are a waste."""
        whole = (t for t in self.all if t.entry.rank == Rank.OUTERMOST and t.is_named)
        return any(t.is_set_by_judge or (t.is_named_by_function and t.is_answering) for t in whole)

    def right(self) -> Trial | None:
        right = (trial for trial in self.all if trial.is_right)
        return max(right, key=_strength, default=None)

    def wrong(self, right: Trial | None) -> list[Trial]:
        """The likeliest wrong ways. A faulty wrapper must not hide behind its sound helper."""
        found = [t for t in self.all if not t.is_right and (right is None or t.wraps(right))]
        found = [
            t
            for t in found
            if t.is_searching and (t.entry.rank > Rank.GUESS or t.is_answering or t.lacks_name)
        ]
        found = [t for t in found if not self._is_misnamed(t) and not t.is_off_by_guess]
        found = [t for t in found if not any(run.crash and run.crash.is_ours for run in t.runs)]
        ranked = sorted(found, key=Trial.merit, reverse=True)
        seen: Counter[Exercise] = Counter()
        places, outcomes = {}, set()
        for trial in ranked:
            outcome = (trial.exercise, trial.entry.function, repr(trial.probed.view.answers))
            if not (trial.is_answering and outcome in outcomes):
                outcomes.add(outcome)
                seen[trial.exercise] += 1
                places[trial] = _place(trial, ranked[0], seen[trial.exercise])
        return sorted(places, key=places.__getitem__)

    def _is_misnamed(self, trial: Trial) -> bool:
        """Whether its functions are named for another exercise, and others of the file for this one."""

        def named(names: Collection[str]) -> set[str]:
            return {e.name for e in self.exercises if re.search(e.words, " ".join(names), re.IGNORECASE)}

        own, whole = named(trial.called), named([function.name for function in self.source.functions])
        return bool(own) and trial.exercise.name in whole - own

    def rivals(self, chosen: Trial) -> Iterator[Trial]:
        """The file's other attempts: functions that take the input, and that the chosen one does not call."""
        seen = [chosen]
        whole = [t for t in self.all if t.entry.rank == Rank.OUTERMOST and t.is_searching]
        whole = [t for t in whole if t.is_right or t.is_named or t.exercise is chosen.exercise]
        whole = [t for t in whole if t.is_right or not self._is_misnamed(t)]
        ordered = sorted(
            whole, key=lambda t: (t.is_right, t.exercise is chosen.exercise, t.merit()), reverse=True
        )
        for trial in ordered:
            function = trial.entry.function
            if function and all(is_apart(function, other) for other in seen):
                seen.append(trial)
                yield trial


def _place(trial: Trial, best: Trial, number: int) -> int:
    """Other ways to set the likeliest exercise come first, and no exercise crowds the others out."""
    is_twin = trial.exercise.name == best.exercise.name
    if is_twin and number == 1 and trial.merit()[:5] == best.merit()[:5]:
        return 0
    return 3 if number > 3 else 1 if trial.exercise is best.exercise and best.is_answering else 2


def _strength(trial: Trial) -> tuple[object, ...]:
    entry = trial.entry
    return not entry.only_size, entry.rank, trial.is_named, trial.judgement.view.shape, entry.only_size or 0


def is_apart(function: Function, trial: Trial) -> bool:
    other = trial.entry.function
    if other is None:
        return function.name not in trial.called
    return function is not other and function not in other.reach and other not in function.reach
