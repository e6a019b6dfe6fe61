"""Whether a failure is the program's, or may come from how the debugger called it or read its answer."""

import ast
import re

from turnback.debug.examining import MISMATCHES, Trial
from turnback.debug.exercises.base import Shape
from turnback.debug.program.entries import Entry, Rank
from turnback.debug.program.meter import Meter
from turnback.debug.program.running import Crash, Program, Run
from turnback.debug.program.source import Source
from turnback.debug.views import Place, View

OWN_STEPS = 300_000


def own_run(trial: Trial) -> Run:
    """The file as its author would run it."""
    program = Program(trial.program.source, Entry(Rank.SCRIPT, typed=trial.entry.typed))
    return program.run(trial.runs[-1].case, Meter(OWN_STEPS))


def is_plainly_wrong(trial: Trial, is_told: bool) -> bool:
    """Whether the failure stands although no repair cures it. `is_told`: the user named the exercise."""
    run, view, exercise, entry = trial.judgement.failure, trial.judgement.view, trial.exercise, trial.entry
    if run is None or run.may_be_slow or (run.is_starved and not trial.is_answering):
        return False
    is_sure_call = entry.rank >= Rank.SCRIPT and (trial.is_named or (trial.is_hinted and trial.is_answering))
    if run.crash:
        return _is_own_crash(trial, run, run.crash, is_sure_call)
    if trial.is_set_by_judge:
        return True
    if exercise.is_check:
        return trial.is_named and view.passes >= 0.7 * len(view.runs)
    if exercise.is_loose and not (view.valid and any(flaw.breaks_rule for _, flaw in view.flaws)):
        return False
    if _is_threshold(view) and not trial.is_named_by_function:
        return False
    if _is_close(view):
        return is_sure_call or (entry.rank >= Rank.INNER and view.valid > 3 and view.passes > 0)
    # Nothing in the answers shows that this is the exercise, so something else must.
    is_called_so = (
        entry.rank == Rank.OUTERMOST and trial.is_named_by_function and view.is_list and view.valid > 1
    )
    is_like_own = (
        entry.is_like_example and run.case.n is None and trial.is_hinted and entry.rank >= Rank.SCRIPT
    )
    is_read = view.shape >= Shape.ONE or (view.fit >= min(3, len(view.runs)) and view.place != Place.KEPT)
    is_plain_call = entry.rank == Rank.OUTERMOST or view.passes > 0
    is_vouched_for = (is_told and is_sure_call and is_plain_call and is_read) or (
        is_like_own and view.place != Place.PRINTED
    )
    return is_called_so or (is_vouched_for and (view.fit > 0 or run.result is False))


def needs_no_cause(trial: Trial, is_told: bool) -> bool:
    """A sound search whose list differs for no reason that shows is most likely for a kindred exercise."""
    is_list = trial.judgement.view.shape == Shape.MANY
    return is_told or trial.is_set_by_judge or trial.is_named_by_function or not is_list


def _is_threshold(view: View) -> bool:
    """No up to some size and then yes: any program that asks whether a number is enough says that."""
    says = [bool(answer) for run, answer in view.pairs if run.case.n is not None]
    return view.shape == Shape.EXISTS and len(set(says)) > 1 and says == sorted(says)


def _is_close(view: View) -> bool:
    """Whether the answers are so nearly right that the program can be for no other exercise."""
    hits = {
        run.case.count for run, answer in view.pairs if run.case.size > 1 and view.is_right(run.case, answer)
    }
    if view.shape == Shape.EXISTS:
        return len(hits) > 1 and view.passes >= 0.7 * len(view.runs)
    if view.shape == Shape.COUNT:
        is_level = all(given >= exist for given, exist in view.amounts) and view.passes > 0
        return view.place != Place.KEPT and (len(hits) > 1 or view.agrees or is_level)
    if view.shape == Shape.ONE:
        return view.valid > 1
    given, exist = (sum(amounts) for amounts in zip(*view.amounts or [(0, 0)], strict=True))
    is_pure = view.valid == given and (view.is_list or view.valid > view.fit)
    return view.valid > 2 and (is_pure or view.valid >= 0.8 * exist or len(hits - {0}) > 1)


def _is_own_crash(trial: Trial, run: Run, crash: Crash, is_sure_call: bool) -> bool:
    if issubclass(crash.type, ImportError | OSError | EOFError) or not crash.line:
        return False
    own = own_run(trial)
    if own.crash and not own.is_starved and not own.ran_out:
        if issubclass(own.crash.type, ImportError | OSError):
            return False
        is_same = own.crash.type is crash.type and (
            own.crash.line == crash.line or crash.type is RecursionError
        )
        if is_same and not trial.entry.typed:  # What is typed may be what makes it crash.
            return True
    if _is_undefined(crash, trial.program.source):
        return trial.is_named
    if run.ran_out:  # It may only be slow, unless the input is tiny.
        return is_sure_call and run.case in trial.exercise.cases[:3]
    if _is_close(trial.judgement.view):
        return is_sure_call
    if trial.entry.is_like_example and own.crash and not own.is_starved and not trial.entry.is_odd(run.case):
        return is_sure_call and run.case.n is None
    is_tried_by_author = bool(own.meter.called.keys() & trial.called)
    is_plain_call = trial.entry.rank == Rank.OUTERMOST and not is_tried_by_author
    is_of_type = issubclass(crash.type, (*MISMATCHES, IndexError))
    has_run = len(crash.lines) > 2 or not is_of_type
    return trial.is_set_by_judge or (
        is_sure_call and is_plain_call and has_run and crash.type is not NameError
    )


def _is_undefined(crash: Crash, source: Source) -> bool:
    """Whether a name is missing that the file sets nowhere, however it is called."""
    name = re.match(r"name '(\w+)' is not defined", crash.text) if crash.type is NameError else None
    imported = {node.asname or node.name for node in source.parents if isinstance(node, ast.alias)}
    if not name or imported & {"*", name[1]}:
        return False
    stored = (
        node.id for node in source.top_level if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )
    declared = (part for node in source.parents if isinstance(node, ast.Global) for part in node.names)
    return name[1] not in {*stored, *declared}


def missing_module(source: Source, trial: Trial) -> str | None:
    crash = own_run(trial).crash
    if crash and issubclass(crash.type, ImportError | OSError):
        return f"line {crash.line} of {source.path} needs something that is not here: {crash}"
    return None
