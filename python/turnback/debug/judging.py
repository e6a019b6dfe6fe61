"""Decides what a program's answer is, and whether it is right.

An answer may be returned, printed or left in a variable; it may be a list, one solution, a count or a yes;
and there are many notations. Each combination is a *view*. One view must serve for all the inputs, and that
settles what no single input could: whether `[[1]]` is one board or a list of them.
"""

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from turnback.debug.exercises.base import Shape
from turnback.debug.finding import listed
from turnback.debug.program.running import Program, Run
from turnback.debug.values import shown
from turnback.debug.views import Answer, Place, View, views_of

FEW_RUNS = 5
"""On fewer inputs, a right yes or no does not outweigh a wrong solution beside it."""


@dataclass(frozen=True)
class Judgement:
    view: View
    """The program's answer."""
    suspect: View | None = None
    """A wrong view beside a right answer. It may be misread, so it counts only once a repair cures it."""

    @property
    def runs(self) -> Sequence[Run]:
        return self.view.runs

    @cached_property
    def failure(self) -> Run | None:
        """The first run that crashed or gave a wrong answer."""
        view = self.view
        # None may stand for "no solution", but not in a program that returns it in error elsewhere.
        is_lost = view.is_list and any(answer is None and run.case.count for run, answer in view.pairs)
        for run, answer in zip(self.runs, view.answers, strict=True):
            if run.crash or (is_lost and answer is None) or not view.is_right(run.case, answer):
                return run
        return None

    @property
    def is_right(self) -> bool:
        """Finding nothing where there is nothing proves nothing."""
        return not self.failure and any(run.case.count for run in self.runs)

    @property
    def is_right_so_far(self) -> bool:
        """Right, or right until it ran out of steps on a large input."""
        last = self.runs[-1]
        if not (self.failure is last and last.ran_out):
            return self.is_right
        solved = [run.case for run in self.runs[:-1] if run.case.count]
        return any(case.size >= max(2, case.exercise.least_size) for case in solved)

    @property
    def answer(self) -> Answer:
        """What the first failing run gave."""
        return next(a for run, a in zip(self.runs, self.view.answers, strict=True) if run is self.failure)

    @property
    def symptom(self) -> str:
        """What is missing, repeated or invalid in the first wrong answer."""
        run, view = self.failure, self.view
        assert run
        case, exercise, answer = run.case, run.case.exercise, self.answer
        label = case.label
        if run.crash:
            return f"{label}: {f'no answer after {run.meter.steps:,} steps' if run.ran_out else run.crash}."
        if view.shape == Shape.EXISTS:
            said = shown(run.returned) if view.place == Place.RETURNED else answer
            return f"{label}: expected {bool(case.count)}, got {said}."
        wants_one = bool(case.count) and Shape.ONE in (view.shape, exercise.shapes[0])
        expected = f"{label}: expected {exercise.wanted(case) if wants_one else case.count}"
        if answer is None and view.place == Place.RETURNED:
            return f"{expected}, got {shown(run.returned)}."
        if not isinstance(answer, list):
            return f"{expected}, got {answer or ('none' if wants_one else 0)}."
        found = Counter(answer)
        invalid = [solution for solution in found if not exercise.accepts(solution, case)]
        if wants_one:
            got = (
                f"{exercise.show(invalid[0])}, where {exercise.flaw(invalid[0], case).text}"
                if any(invalid)
                else "none"
            )
            return f"{expected}, got {got}."
        groups = {
            "Invalid": [
                f"{exercise.show(wrong)} ({exercise.flaw(wrong, case).text})" for wrong in invalid[:2]
            ]
            + [""] * len(invalid[2:]),
            "Repeated": [exercise.show(s) for s, times in found.items() if times > 1 and s not in invalid],
            "Missing": [exercise.show(solution) for solution in case.solutions if solution not in found],
        }
        details = "".join(f" {name}: {listed(items, 2)}." for name, items in groups.items() if items)
        return f"{expected}, got {found.total()}.{details or ' The order is wrong.'}"


def judge(program: Program, runs: Sequence[Run]) -> Judgement:
    """A program may decline the smallest inputs, or trip over them outside its search."""
    recursive = {function.name for function in program.source.functions if function.is_recursive}
    slight = [run for run in runs if run.case.size < run.case.exercise.least_size]
    searched = recursive & {name for run in runs if run not in slight for name in run.meter.called}
    declined = [
        run
        for run in slight
        if (run.crash.is_deliberate if run.crash else searched and not searched & run.meter.called.keys())
    ]
    judgement = _judge(program, [run for run in runs if run not in declined] or runs)
    if judgement.failure in slight and len(slight) < len(runs):
        is_misread = judgement.view.place != Place.RETURNED
        tripped = [
            run
            for run in slight
            if (_is_outside_search(run, program) if run.crash else is_misread and run.case.size == 1)
        ]
        if (
            tripped
            and (lenient := _judge(program, [run for run in runs if run not in declined + tripped])).is_right
        ):
            return lenient
    return judgement


def _is_outside_search(run: Run, program: Program) -> bool:
    lines = run.crash.lines if run.crash else ()
    searches = [function.node for function in program.source.cores]
    return not any(node.lineno <= line <= (node.end_lineno or 0) for node in searches for line in lines)


def _judge(program: Program, runs: Sequence[Run]) -> Judgement:
    views = views_of(runs, Place.RETURNED)
    if any(view.shape == Shape.MANY and view.is_all_right and view.valid for view in views):
        return Judgement(next(view for view in views if view.shape == Shape.MANY and view.is_all_right))
    views += views_of(runs, Place.PRINTED)
    if not _is_result_awaited(program, runs):
        views += views_of(runs, Place.KEPT)
    if Shape.COUNT in runs[0].case.exercise.shapes and any(map(_claims_all, views)):
        views = [replace(view, shape=Shape.MANY) if view.is_one_in(Place.PRINTED) else view for view in views]
        views = [view for view in views if not view.is_one_in(Place.KEPT) and view.shape != Shape.EXISTS]
    solutions = [view for view in views if view.shape >= Shape.ONE]
    # What a function hands back or shows is its answer, whatever it leaves lying about.
    stated = [
        view for view in solutions if view.place != Place.KEPT and view.valid > (view.place == Place.PRINTED)
    ]
    stated += [view for view in solutions if view.place == Place.RETURNED and view.is_list]
    right = [view for view in views if view.is_all_right]
    if stated:
        right = [
            view
            for view in right
            if view.place != Place.KEPT
            and (
                view.shape >= Shape.ONE
                or view.place == Place.RETURNED
                or not any(other.place == Place.RETURNED for other in stated)
            )
        ]
    if len(runs) < FEW_RUNS and any(
        case.count for view in solutions if view.place != Place.KEPT for case, _ in view.flaws
    ):
        views = [view for view in views if view.shape != Shape.EXISTS]
        right = [view for view in right if view.shape != Shape.EXISTS]
    if right:
        view = max(
            right,
            key=lambda view: (view.shape == Shape.MANY, view.shape == Shape.COUNT, view.shape, view.place),
        )
        sound = [other for other in views if other.is_all_right]
        suspects = [other for other in views if _is_suspect(other, view, sound)]
        return Judgement(view, max(suspects, key=_likelihood, default=None))
    # Every view is wrong. Any number might pass for a count, and any line for a board of one square.
    shown_views = [view for view in views if view.place != Place.KEPT]
    returned = [view for view in solutions if view.place == Place.RETURNED]
    steady = [
        view
        for view in solutions
        if view.valid > 1 or (view.place != Place.KEPT and view.fit >= min(3, len(runs)))
    ]
    steady = [view for view in steady if view.place != Place.KEPT] or steady
    is_in_place = Shape.COUNT not in runs[0].case.exercise.shapes
    plain = [view for view in shown_views if view.shape < Shape.ONE]
    kept = [view for view in views if view.passes and (view.shape != Shape.ONE or is_in_place)]
    if likely := returned or steady or plain or shown_views or kept or solutions * is_in_place:
        return Judgement(max(likely, key=_likelihood))
    place = Place.PRINTED if any(run.printed for run in runs) else Place.RETURNED
    return Judgement(View(place, runs[0].case.exercise.shapes[-1], runs, [None] * len(runs)))


def _likelihood(view: View) -> tuple[int, ...]:
    if view.shape < Shape.ONE:
        return (0, 0, 0, view.place, view.agrees, view.passes, view.shape)
    return (
        view.valid > 1,
        view.valid > 1 and view.shape == Shape.MANY,
        view.valid > 0,
        view.fit,
        view.valid,
        view.passes,
        view.shape,
        view.place,
    )


def _claims_all(view: View) -> bool:
    """Whether the program sets out to find every solution, so that one is no whole answer."""
    if view.shape == Shape.COUNT:
        is_low = all((given > 0) == (exist > 0) and given <= exist for given, exist in view.amounts)
        is_told = view.place == Place.PRINTED and any(exist == 0 for _, exist in view.amounts)
        return is_low and (is_told or max(view.amounts, default=(0, 0))[0] > 1) and view.place != Place.KEPT
    return view.shape == Shape.MANY and view.valid > 1 and (view.is_list or max(view.amounts)[0] > 1)


def _is_suspect(view: View, best: View, right: Sequence[View]) -> bool:
    """Whether a wrong view looks like a second, faulty answer beside the right one."""
    if any(
        other.name == view.name and other.place == view.place and other.shape >= min(view.shape, Shape.ONE)
        for other in right
    ):
        return False
    if view.shape == Shape.COUNT:
        return view.place > best.place and all(given <= exist for given, exist in view.amounts)
    if view.shape == Shape.EXISTS:
        return False
    if view.shape == Shape.ONE:
        return best.shape == Shape.EXISTS and (view.valid > 1 or (view.fit > 2 and view.place != Place.KEPT))
    is_as_many = (
        all(given == exist for given, exist in view.amounts[1:]) and max(view.amounts, default=(0, 0))[0] > 1
    )
    return is_as_many or (view.place > best.place and view.is_list)


def _is_result_awaited(program: Program, runs: Sequence[Run]) -> bool:
    """Whether the function returns nothing, although the file or a judge relies on what it returns."""
    function, source = program.entry.function, program.source
    if function is None or function.name == "__init__" or any(run.result is not None for run in runs):
        return False
    uses = [source.parents[call] for call in source.calls(None, lambda callee: callee is function)]
    if runs[0].case.exercise.shapes[0] == Shape.ONE:  # It is usually solved in place.
        return any(isinstance(use, ast.If | ast.UnaryOp | ast.For) for use in uses)
    promises = function.node.returns is not None and ast.unparse(function.node.returns) != "None"
    return (
        promises
        or function.name in runs[0].case.exercise.judges_method.split("|")
        or any(not isinstance(use, ast.Expr) for use in uses)
    )
