"""The cause of a failure, from the kind of wrongness and from the recording alone."""

from collections import Counter
from dataclasses import replace

from turnback.debug.causes import repairs
from turnback.debug.causes.effort import Effort
from turnback.debug.causes.evidence import Evidence
from turnback.debug.examining import DEAR_STEPS
from turnback.debug.exercises.base import Shape
from turnback.debug.finding import Cause
from turnback.debug.judging import Judgement
from turnback.debug.program.running import Crash

UNKNOWN = Cause("unknown", "The debugger cannot tell the cause.")


class Inference:
    def __init__(self, judgement: Judgement, evidence: Evidence) -> None:
        self.judgement, self.evidence = judgement, evidence
        self.program, self.exercise = evidence.program, evidence.exercise
        self.run = judgement.failure or judgement.runs[-1]

    def cause(self) -> Cause:
        if self.run.crash:
            return self._crash(self.run.crash)
        if self.exercise.is_check:
            return self._wrong_check()
        view, answer = self.judgement.view, self.judgement.answer
        flaws = [flaw for _, flaw in view.flaws]
        first = [flaw for case, flaw in view.flaws if case is self.run.case]
        is_over = isinstance(answer, list) and len(answer) > self.run.case.count
        if first and view.shape == Shape.MANY and not is_over and all(flaw.is_unfinished for flaw in first):
            flaws = first
        if (view.shape <= Shape.COUNT and view.is_over) or any(flaw.breaks_rule for flaw in flaws):
            return self._weak_check()
        is_in_place = Shape.COUNT not in self.exercise.shapes
        if is_in_place and (cause := self._clash_in_any_run()):
            return cause
        if any(flaw.is_unfinished for flaw in flaws):
            cause = self.evidence.false_success() if view.shape == Shape.ONE else None
            if cause or not is_in_place:
                return cause or Cause(
                    "stops-early",
                    "The search takes a solution for complete before it is.",
                    self.evidence.base_case(),
                )
        elif flaws or (isinstance(answer, list) and len({*answer}) < len(answer)):
            return UNKNOWN
        return self._lost_solutions()

    def _crash(self, crash: Crash) -> Cause:
        if crash.type is RecursionError and crash.lines:
            [(line, _)] = Counter(crash.lines).most_common(1)
            explanation = f"The calls at line {line} go ever deeper, and never reach a base case."
            return Cause("endless", explanation, line, call=self.evidence.first_repeat())
        if self.run.is_endless:
            where = f" at line {crash.line}" if crash.line else ""
            return Effort(self.program, self.run).endless_loop() or Cause(
                "endless", f"It was still running{where}.", crash.line
            )
        if not crash.line:
            return Cause("crash", f"{self.program.entry.name} could not be called.")
        explanation = (
            f"It is raised at line {crash.line}: {self.program.source.lines[crash.line - 1].strip()}"
        )
        return Cause("crash", explanation, crash.line, call=self.evidence.raiser())

    def _wrong_check(self) -> Cause:
        function = self.program.entry.function
        line = self.evidence.test_in(function) if function else None
        if self.exercise.is_forbidden(self.run.case):
            return Cause("weak-check", "The check allows a choice that breaks the rules.", line)
        return Cause("unsafe-pruning", "The check turns down a choice that is allowed.", line)

    def _weak_check(self) -> Cause:
        cause = self.evidence.accepted_clash() or self.evidence.accepted_clash(is_accepted=True)
        if cause is None and (cause := self._clash_in_any_run()):
            return replace(cause, explanation=f"On a larger input: {cause.explanation}")
        return cause or Cause(
            "weak-check", "The check lets through something that breaks the rules.", self.evidence.only_gate()
        )

    def _clash_in_any_run(self) -> Cause | None:
        runs = [run for run in self.judgement.runs if run.meter.steps < DEAR_STEPS]
        causes = (Evidence(self.program, run, 0).accepted_clash() for run in runs)
        cause = self.evidence.accepted_clash()
        return cause or next((replace(cause, call=None) for cause in causes if cause), None)

    def _lost_solutions(self) -> Cause:
        """Why solutions are missing, when all that were found are right."""
        evidence, view, answer = self.evidence, self.judgement.view, self.judgement.answer
        if not view.fit and self.run.result is not False:
            return Cause(
                "unknown", "The debugger finds no answer that it can read in what is returned or printed."
            )
        if cause := evidence.early_exit() or evidence.stop_on_result() or evidence.never_undone():
            return cause
        missing = [s for s in self.run.case.solutions if not (isinstance(answer, list) and s in answer)]
        reached = [call for solution in missing if (call := evidence.reached(solution))]
        if reached and view.shape == Shape.ONE:
            explanation = (
                f"{reached[0].label} reaches a solution, but its callers are not told, and they undo it."
            )
            return Cause("missing-return", explanation, reached[0].last_line, call=reached[0].index)
        short = {given for given, exist in view.amounts if given < exist}
        if view.shape in (Shape.COUNT, Shape.MANY) and len(short) == 1 and (found := max(short)):
            if skipped := next(repairs.continuations(evidence.recording), None):
                is_branch = "runs only if" in skipped.cause.explanation
                if is_branch:
                    return skipped.cause
            if Shape.ONE in self.exercise.shapes:  # No pruning leaves the same number at every size.
                return Cause("stops-early", f"Whatever the size, it gives only the first {found}.")
        if len(reached) == len(missing):
            return Cause(
                "unknown", "The search reaches what is missing; the debugger cannot tell where it is lost."
            )
        return evidence.lost_branch(missing) or Cause(
            "unsafe-pruning", "The search turns down choices that lead to a solution.", evidence.only_gate()
        )
