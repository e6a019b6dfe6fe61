"""The whole debugger as one function from text to JSON data. It needs no process, thread or native code."""

import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from turnback.debug import doubts
from turnback.debug.choosing import Trials, is_apart
from turnback.debug.diagnosis import REPAIR_STEPS, Diagnosis
from turnback.debug.examining import Trial
from turnback.debug.exercises import EXERCISES, NAMES
from turnback.debug.exercises.base import Exercise, Shape
from turnback.debug.exercises.reference import Reference
from turnback.debug.finding import Answer, UsageError, found, listed, unreadable
from turnback.debug.notebooks import code_of
from turnback.debug.page import recording_of
from turnback.debug.program.entries import Entry, Rank
from turnback.debug.program.source import Source

MOST_GUESSES = 6
GUESSING_SECONDS = 5
ADVICE = "try --problem and --entry"


def answer(
    text: str,
    name: str,
    problem: str | None = None,
    entry: str | None = None,
    reference: str | None = None,
    wants_recording: bool = False,
    tell: Callable[[Answer], None] = lambda _: None,
    reference_name: str = "reference.py",
) -> Answer:
    """Diagnoses the text of a file. `tell` is given the answer that holds if the program never comes back."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if reference is None:
                exercises = [exercise for exercise in EXERCISES if problem in (None, exercise.name)]
            else:
                tell({"error": f"the reference {reference_name} does not finish"})
                exercises = [Reference(reference, reference_name)]
            if not exercises:
                raise UsageError(f"there is no exercise {problem}; there are {listed(NAMES, len(NAMES))}")
            inquiry = _Inquiry(exercises, entry, bool(problem) or reference is not None, tell)
            return inquiry.answer(text, name, wants_recording)
    except UsageError as error:
        return {"error": str(error)}
    except Exception as error:
        return {"error": f"the debugger could not follow this program ({type(error).__name__}); {ADVICE}"}


class _Inquiry:
    def __init__(
        self, exercises: Sequence[Exercise], entry: str | None, is_told: bool, tell: Callable[[Answer], None]
    ) -> None:
        self.exercises, self.entry, self.is_told, self.tell = exercises, entry, is_told, tell
        self.start = time.process_time()

    def answer(self, text: str, name: str, wants_recording: bool) -> Answer:
        code = code_of(text) if name.endswith(".ipynb") else text.removeprefix("\ufeff")
        try:
            source = Source(code, name)
        except (SyntaxError, ValueError) as error:
            return unreadable(error)
        diagnoses, refusals = [], []
        for attempt in source.attempts():
            try:
                diagnoses += self._diagnoses(attempt)
            except UsageError as error:
                refusals.append(error)
        if not diagnoses:
            raise refusals[-1]
        shown = min(
            diagnoses, key=lambda each: (each.finding.kind == "correct", each.finding.kind == "late-check")
        )
        finding = replace(shown.finding, message=" ".join(self._remarks(shown, diagnoses, len(refusals))))
        fix = source.diff(shown.repair.patches) if shown.repair else None
        plain = found(finding, shown.exercise.name, fix or None)
        self.tell(plain)
        return {**plain, "recording": recording_of(shown, source, finding)} if wants_recording else plain

    def _remarks(self, shown: Diagnosis, diagnoses: Sequence[Diagnosis], refused: int) -> Iterator[str]:
        yield shown.finding.message
        if len(diagnoses) + refused > 1:
            verdicts = [f"{_place(each.program.entry)}: {each.finding.kind}" for each in diagnoses]
            verdicts += [f"{refused} more could not be judged"] * bool(refused)
            yield f"The file has several attempts. {'; '.join(verdicts)}."
        outermost = [f for f in shown.program.source.functions if not f.outer]
        searches = [f for f in outermost if any(callee.is_recursive for callee in f.reach)]
        left = [f for f in searches if all(is_apart(f, each.trial) for each in diagnoses)]
        others = [
            f"{f.name}()" for f in left if not any(f in g.reach for g in left if g not in {f, *f.reach})
        ]
        if others and not self.entry and len({each.program.source for each in diagnoses}) == 1:
            yield f"Not judged: {listed(others)}; --entry chooses a function."
        exercise = shown.exercise
        if exercise.variant or not self.is_told:
            yield f"The exercise was taken to be {exercise.name}, {exercise.variant}".removesuffix(", ") + "."

    def _diagnoses(self, source: Source) -> list[Diagnosis]:
        """One for each search in the file that can be judged."""
        trials = Trials(source, self.exercises, self.entry, self.is_told, self._announce)
        right = trials.right()
        wrong = trials.wrong(right)[:MOST_GUESSES]
        first = self._first_sure(wrong, right is not None) or (right and self._diagnose(right))
        if not first:
            raise UsageError(self._refusal(source, trials, wrong))
        rivals = (
            self._diagnose(t) if t.is_right else self._first_sure([t], True)
            for t in trials.rivals(first.trial)
        )
        return [first, *filter(None, rivals)]

    def _first_sure(self, trials: Sequence[Trial], is_wary: bool) -> Diagnosis | None:
        """A cure proves that a guess was right. Without one, only the likeliest guess can stand."""
        plain, deadline = None, time.process_time() + GUESSING_SECONDS
        for index, trial in enumerate(trials):
            failure = trial.judgement.failure
            is_waste = index > 0 and failure and (failure.may_be_slow or time.process_time() > deadline)
            if not failure or is_waste or (plain and not _may_overrule(trial, plain.trial)):
                continue
            is_plain = index == 0 and doubts.is_plainly_wrong(trial, self.is_told)
            is_twin = index == 1 and trial.exercise.name == trials[0].exercise.name
            share = 1 if is_plain or (index == 0 and trial.is_hinted) else 3 if is_twin else 10
            diagnosis = self._diagnose(trial, REPAIR_STEPS // share)
            if diagnosis.repair and (trial.is_hinted or not trial.entry.only_size):
                return diagnosis
            is_explained = diagnosis.finding.kind != "unknown" or doubts.needs_no_cause(trial, self.is_told)
            if is_plain and is_explained and (trial.is_answering or trial.is_set_by_judge or not is_wary):
                plain = diagnosis
        return plain

    def _diagnose(self, trial: Trial, steps: int = REPAIR_STEPS) -> Diagnosis:
        self.tell({"error": f"the program, or a repair of it, did not come back; {ADVICE}"})
        return Diagnosis(trial, steps)

    def _announce(self, entry: Entry, exercise: Exercise, is_named: bool) -> None:
        # Late on, the time may run out for all that went before, and not for this call.
        if is_named and entry.rank >= Rank.SCRIPT and time.process_time() - self.start < 2 * GUESSING_SECONDS:
            self.tell({"running": entry.name, "problem": exercise.name})
        else:
            self.tell({"error": f"{entry.name} did not come back from a guess at its input; {ADVICE}"})

    def _refusal(self, source: Source, trials: Trials, wrong: Sequence[Trial]) -> str:
        if trials.all and (missing := doubts.missing_module(source, trials.all[0])):
            return missing
        names = [function.full_name for function in source.functions if not function.outer]
        advice = "name the function with --entry" + f" (the file has {listed(names, 12)})" * bool(names)
        if not self.is_told:
            advice = f"name the exercise with --problem, give a solution with --reference, or {advice}"
        best = next((trial for trial in wrong if trial.is_named and trial.judgement.failure), None)
        if best:
            doubt = f"cannot tell whether {best.entry.name} is wrong, or is meant to be used in another way"
            return f"{doubt}. Taken as {best.exercise.name}: {best.judgement.symptom} To settle it, {advice}"
        if self.is_told:
            exercise = self.exercises[0]
            inputs = listed([parameter.name for parameter in exercise.parameters] or ["nothing"])
            return f"found no function that takes {inputs} and solves {exercise.name}; {advice}"
        return f"cannot tell which exercise this is, or how to call it; {advice}"


def _may_overrule(trial: Trial, plain: Trial) -> bool:
    """Whether a cure under this guess is worth seeking, when the program is plainly wrong under another."""
    if trial.exercise.name != plain.exercise.name:
        return not (plain.is_named or plain.is_answering)
    is_doubtful = not plain.is_answering or plain.judgement.view.shape == Shape.EXISTS
    return is_doubtful or trial.exercise is not plain.exercise or trial.entry.rank > plain.entry.rank


def _place(entry: Entry) -> str:
    return f"{entry.name} on line {entry.function.node.lineno}" if entry.function else entry.name
