"""Tries the repairs on a failing program, likeliest first, until one makes its answers right."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from turnback.debug.causes import repairs, undoing
from turnback.debug.causes.evidence import Evidence
from turnback.debug.causes.repairs import Repair
from turnback.debug.causes.restoring import Undo
from turnback.debug.causes.slips import slips
from turnback.debug.examining import budget, examine
from turnback.debug.exercises.base import Shape
from turnback.debug.finding import Cause
from turnback.debug.judging import Judgement, judge
from turnback.debug.program.meter import Meter
from turnback.debug.program.running import Program, Run
from turnback.debug.program.source import Function, Patch
from turnback.debug.views import Place, View, views_of

QUICK_STEPS = 25_000
"""A repair that needs more on the failing input waits until the others have been tried."""
LEAST_SPEED = 700_000
"""Steps a second. It ends the trials of a program whose steps do much work inside a library."""
LINE_STEPS = 100
"""What it costs to compile a line, in steps."""


class Experiments:
    def __init__(self, judgement: Judgement, evidence: Evidence, steps: int) -> None:
        self.judgement, self.evidence, self.recording = judgement, evidence, evidence.recording
        self.program, self.exercise = evidence.program, evidence.exercise
        self.run = judgement.failure or judgement.runs[-1]
        self.steps_left = steps
        self._deadline = time.process_time() + steps / LEAST_SPEED
        self._wrong = {_outcome(self.run)}
        self._tried: set[tuple[Patch, ...]] = set()

    def named_repair(self) -> Repair | None:
        """A cure for one of the mistakes that backtracking is known for."""
        copies = () if self.run.is_endless else repairs.copies_of_results(self.recording)
        if repair := self.first_cure(copies) or self._missing_undo():
            return repair
        others = (
            repairs.dropped_results,
            repairs.returns,
            repairs.exits,
            repairs.continuations,
            repairs.final_returns,
            repairs.copies_of_state,
        )
        return self.first_cure(repair for propose in others for repair in propose(self.recording))

    def any_repair(self) -> Repair | None:
        """A variable that is wrong may be scrap, which a slip could turn into an answer by chance."""
        return self.named_repair() or (None if self.judgement.view.place == Place.KEPT else self.slip([]))

    def slip(self, suspects: Sequence[int | None]) -> Repair | None:
        return self.first_cure(slips(self.recording, suspects))

    def first_cure(self, proposals: Iterable[Repair], is_patient: bool = True) -> Repair | None:
        waiting = []
        for repair in proposals:
            if (patches := tuple(repair.patches)) not in self._tried:
                self._tried.add(patches)
                if cures := self._cures(patches, QUICK_STEPS):
                    return repair
                waiting += [repair] * (cures is None and is_patient)
        return next((repair for repair in waiting[:12] if self._cures(repair.patches)), None)

    def _breaks_rule(self) -> bool:
        return any(case is self.run.case and flaw.breaks_rule for case, flaw in self.judgement.view.flaws)

    def _missing_undo(self) -> Repair | None:
        if self._breaks_rule() and not self.evidence.has_leak():
            return None
        for function, names in self.evidence.chosen().items():
            for group in self._groups(names):
                if self._is_cured_by_undoing(function, group):
                    for name in list(group):
                        rest = [other for other in group if other != name]
                        group = rest if rest and self._is_cured_by_undoing(function, rest) else group
                    return self._written_undo(function, group)
        return None

    def _written_undo(self, function: Function, names: Sequence[str]) -> Repair:
        cause = self.evidence.leak(names)
        proposals = undoing.written_undos(self.recording, function, names)
        cure = self.first_cure(Repair(_with_wrong_undo(cause, line), patches) for patches, line in proposals)
        return cure or Repair(cause, ())

    def _is_cured_by_undoing(self, function: Function, names: Sequence[str]) -> bool:
        # A search that broke a rule went too far, if anything, so an undo would not make it much longer.
        most = (
            QUICK_STEPS + self.run.meter.steps
            if self._breaks_rule() and not self.exercise.is_loose
            else 1 << 30
        )
        return any(self._cures(guard, most) for guard in undoing.guards(self.program.source, function, names))

    def _groups(self, names: list[str]) -> Iterator[list[str]]:
        """Each variable alone; then several, for a program that undoes nothing."""
        yield from ([name] for name in names)
        calls = self.evidence.calls
        # A variable that a call changes only after its first child is a result, or steers its loop.
        first = {
            change.name
            for call in calls
            if call.children
            for change in call.changes
            if not change.follows_child
        }
        outlive = {name for name in first if any(name in call.start for call in calls)}
        for group in dict.fromkeys(
            tuple(name for name in names if name in kept) for kept in (outlive, first)
        ):
            if len(group) > 1:
                yield list(group)

    def _cures(self, patches: Sequence[Patch], most: int = 1 << 30) -> bool | None:
        """Whether the changed program is right on every input. None if it needs more steps than `most`."""
        if self.steps_left <= 0 or time.process_time() > self._deadline:
            return False
        self.steps_left -= LINE_STEPS * len(self.program.source.lines)
        try:
            program = Program(self.program.source, self.program.entry, patches, {"__Undo__": Undo})
        except SyntaxError:
            return False
        case = self.run.case
        clumsy = self.exercise.steps(case)
        enough = min(budget(case), clumsy if self.run.is_endless else 4 * clumsy + 5 * self.run.meter.steps)
        run = program.run(case, Meter(min(most, enough)))
        self.steps_left -= run.meter.steps
        if run.crash:
            return None if run.ran_out and most < enough else False
        # Most repairs fail at once, on the input that failed before, and many in the same way.
        if (outcome := _outcome(run)) in self._wrong:
            return False
        earlier = self.judgement.runs[: self.judgement.runs.index(self.run)][-4:]
        if judge(program, [*earlier, run]).failure and judge(program, [run]).failure:
            self._wrong.add(outcome)
            return False
        after = examine(program, self.exercise, [run], patience=0)
        self.steps_left -= sum(run.meter.steps + 200 for run in after.runs)
        is_far_enough = len(after.view.pairs) > self.judgement.runs.index(self.run) and (
            self.run.may_be_slow or not self.run.ran_out
        )
        is_right = after.is_right or (after.is_right_so_far and is_far_enough and self._was_slow(after))
        return is_right and _is_as_telling(after, self.judgement.view)

    def _was_slow(self, after: Judgement) -> bool:
        """Whether the changed program ran out of steps by growing slow, and not all of a sudden."""
        return self.exercise.is_loose or after.runs[-2].meter.steps * 100 > after.runs[-1].meter.budget


def _with_wrong_undo(cause: Cause, line: int | None) -> Cause:
    if line is None or f"line {line} is meant" in cause.explanation:
        return cause
    return replace(cause, explanation=f"{cause.explanation} Line {line} is meant to undo that, but does not.")


def _outcome(run: Run) -> str:
    return repr((run.returned, run.printed, run.kept))


def _is_as_telling(after: Judgement, before: View) -> bool:
    """A repair that only hides the wrong answer, behind a count, one solution or a variable, is no cure."""
    view = after.view
    if view.is_flimsy:
        return False
    if after.suspect and (after.suspect.place, after.suspect.shape) == (before.place, before.shape):
        return False
    if before.name and before.is_list and before.place != view.place:
        return any(
            other.name == before.name and other.is_all_right for other in views_of(after.runs, before.place)
        )
    if view.shape < Shape.ONE <= before.shape and before.valid:
        return False
    if view.shape == Shape.EXISTS != before.shape and before.fit:
        return False
    if Shape.COUNT not in view.runs[0].case.exercise.shapes:  # There is one solution, to be left anywhere.
        return True
    is_cut_down = view.shape == Shape.ONE != before.shape and before.valid > 1
    return not is_cut_down and not (view.place == Place.KEPT != before.place and before.fit)
