"""From a judgement to its cause: repairs first, as they prove the most; then what the run shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from turnback.debug.causes import effort, repairs
from turnback.debug.causes.evidence import Evidence
from turnback.debug.causes.experiments import Experiments
from turnback.debug.causes.inference import UNKNOWN, Inference
from turnback.debug.causes.repairs import Repair
from turnback.debug.examining import Trial, cases_for
from turnback.debug.exercises.base import Shape
from turnback.debug.finding import Cause, Finding, Kind
from turnback.debug.judging import Judgement
from turnback.debug.program.probing import wrapped_index
from turnback.debug.program.running import Run
from turnback.debug.views import Place

REPAIR_STEPS = 6_000_000
"""For all the repairs of one program."""


class Diagnosis:
    """The finding on one way of running a program, and the run that shows it."""

    def __init__(self, trial: Trial, steps: int = REPAIR_STEPS) -> None:
        self.trial, self.program, self.exercise = trial, trial.program, trial.exercise
        self.judgement, self.steps = trial.judgement, steps
        self.run = self.judgement.failure or self.judgement.runs[-1]
        self.cause: Cause | None = None
        self.repair: Repair | None = None
        """What made every answer right."""
        self.finding = self._right_answers() if trial.is_right else self._wrong_answers()

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.program, self.run)

    def _wrong_answers(self) -> Finding:
        experiments = Experiments(self.judgement, self.evidence, self.steps)
        if self.run.may_be_slow:  # Any other change might only make it faster.
            self.repair = experiments.first_cure(repairs.dropped_results(self.evidence.recording))
            return self._failure(self.repair.cause if self.repair else UNKNOWN)
        self.repair = experiments.named_repair()
        if self.repair:
            return self._failure(self.repair.cause)
        cause = Inference(self.judgement, self.evidence).cause()
        crash = self.run.crash
        self.repair = experiments.slip([cause.line, *(crash.lines[-2:] if crash else ())])
        if self.repair:
            call = cause.call if cause.kind == "crash" else None
            cause = replace(
                self.repair.cause,
                kind=cause.kind if cause.line == self.repair.cause.line else self._kind_of_slip(cause),
                call=call,
            )
            if crash and cause.kind == "crash" and crash.line != cause.line:
                cause = replace(cause, explanation=f"It is raised at line {crash.line}. {cause.explanation}")
        return self._failure(cause)

    def _kind_of_slip(self, inferred: Cause) -> Kind:
        """A slip is named by what it does."""
        view, answer = self.judgement.view, self.judgement.answer
        if inferred.kind in ("crash", "endless", "weak-check", "unsafe-pruning"):
            return inferred.kind
        if any(flaw.is_unfinished for _, flaw in view.flaws) and view.shape == Shape.MANY:
            return "stops-early"
        if self.evidence.false_success() and view.flaws:
            return "stops-early"
        is_repeated = isinstance(answer, list) and len({*answer}) < len(answer)
        return "weak-check" if view.is_over or is_repeated else "unsafe-pruning"

    def _failure(self, cause: Cause) -> Finding:
        self.cause, run = cause, self.run
        note = "" if run.is_endless else wrapped_index(self.program, run)
        message = " ".join(filter(None, (self.judgement.symptom, cause.explanation, note)))
        return Finding(cause.kind, run.case.n, cause.variable, cause.line, message)

    def _right_answers(self) -> Finding:
        judgement = self.judgement
        if judgement.failure:  # It is slow, unless it never ends or goes on after its search has failed.
            if effort.Effort(self.program, self.run).endless_loop():
                return self._wrong_answers()
            experiments = Experiments(judgement, self.evidence, self.steps // 4)
            self.repair = experiments.first_cure(repairs.exits(self.evidence.recording), is_patient=False)
            if self.repair:
                return self._failure(self.repair.cause)
        second = Judgement(judgement.suspect) if judgement.suspect else None
        if second and second.failure:
            evidence = Evidence(self.program, second.failure)
            if Experiments(second, evidence, self.steps // 4).any_repair():
                self.judgement, self.run, self.evidence = second, second.failure, evidence
                return self._wrong_answers()
        finished = [run for run in judgement.runs if not run.crash]
        cheap = [run for run in finished if run.meter.steps < effort.CENSUS_STEPS] or finished
        note = wrapped_index(self.program, cheap[-1])
        if second and second.failure and second.view.place != Place.KEPT:
            note += f" Note: it also shows something that reads as a wrong answer. {second.symptom}"
        if late := effort.late_check(self.program, judgement.runs):
            self.run, self.cause = late
            message = f"The answers are right, but the checks come too late. {self.cause.explanation} {note}"
            return Finding("late-check", line=self.cause.line, message=message.strip())
        self.run = max(reversed(finished), key=lambda run: (bool(run.case.count), run.case.size))
        return Finding("correct", message=f"{self._praise(finished)} {note.strip()}".strip())

    def _praise(self, runs: Sequence[Run]) -> str:
        entry, exercise = self.program.entry, self.exercise
        sizes = [run.case.size for run in runs]
        if entry.only_size:
            tried = f"for n = {entry.only_size}, the one size that it is written for"
        elif all(run.case.arguments == (run.case.size,) for run in runs):
            tried = f"for n = {min(sizes)} to {max(sizes)}"
        else:
            tried = f"on {len(runs)} inputs"
        by_shape = (
            "the right yes or no",
            "the right count",
            f"a right {exercise.noun}",
            f"every {exercise.noun}",
        )
        name = entry.name if entry.function else entry.name.capitalize()
        praise = f"{name} gives {by_shape[self.judgement.view.shape]} {tried}."
        is_cut_short = runs[-1].case is not cases_for(entry, exercise)[-1]
        return praise + " It is too slow for the larger inputs to be tried." * is_cut_short
