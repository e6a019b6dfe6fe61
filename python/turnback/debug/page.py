"""The learner's call tree, as the data from which the explorer makes a page."""

import math
import re
from pathlib import PurePath
from typing import Any

from turnback.debug.causes.evidence import Evidence
from turnback.debug.diagnosis import Diagnosis
from turnback.debug.finding import Finding
from turnback.debug.program.recording import DETAILED_LINES, MOST_CALLS, Call, State
from turnback.debug.program.source import Source
from turnback.debug.values import Unordered, shown

WIDEST_GRID = 16


def recording_of(diagnosis: Diagnosis, source: Source, finding: Finding) -> dict[str, Any]:
    """The smallest input that fails; for a correct program, the largest that was tried."""
    cause, repair = diagnosis.cause, diagnosis.repair
    evidence = Evidence(diagnosis.program, diagnosis.run, DETAILED_LINES * bool(cause), MOST_CALLS)
    index = evidence.first_wrong(cause, repair.patches if repair else ()) if cause else None
    calls = _in_tree_order(evidence.recording.calls)
    fault = next((number for number, call in enumerate(calls) if call.index == index), None)
    solutions = _solutions(diagnosis, evidence)
    values = _Values()
    rows = [
        {
            "depth": call.depth,
            "label": _label(call),
            "solution": call in solutions and call.parent not in solutions,
            "line": call.site,
            "start": values.numbers(call.start),
            "loops": values.numbers(call.loop_variables),
            "before": values.numbers(call.before or call.start),
            "after": values.numbers(call.resumed or call.end),
            "ending": _ending(call),
        }
        for call in calls
    ]
    crash, is_unplaced = evidence.run.crash, cause and fault is None
    is_capped = evidence.run.is_endless
    return {
        "title": f"{PurePath(source.path).name}, {_shortened(evidence.case.label)}: {finding.kind}",
        "source": source.text,
        "message": finding.message
        + " No call is marked: where this first shows is not known." * bool(is_unplaced)
        if cause
        else None,
        "unreturned": _unreturned(calls[-1]) if calls and crash else 0,
        "fault": fault,
        "line": finding.line,
        "place": _place(cause.place or cause.variable) if cause and cause.variable else None,
        "cut": crash
        and (
            f"The recording stops after {len(calls):,} calls; the program went on."
            if is_capped
            else f"The program stopped at line {crash.line}, with {crash}."
        ),
        "calls": rows,
        "values": values.all,
    }


def _unreturned(last: Call) -> int:
    """How many calls were still open when the program was stopped."""
    call: Call | None = last
    while call and call.has_returned:
        call = call.parent
    return call.depth + 1 if call else 0


def _shortened(label: str) -> str:
    return label if len(label) <= 40 else f"{label[:37]}..."


def _solutions(diagnosis: Diagnosis, evidence: Evidence) -> set[Call]:
    """The calls that hold a solution which the program also gave."""
    view, case = diagnosis.judgement.view, evidence.case
    given = next((answer for run, answer in view.pairs if run.case is case), None)
    return {
        call
        for call, partial in evidence.partials.items()
        if (partial in given if isinstance(given, list) else given)
        and evidence.exercise.accepts(partial, case)
    }


def _in_tree_order(calls: list[Call]) -> list[Call]:
    """Generators may take turns, so the order of starting is not always the tree's."""
    ordered, pending = [], [call for call in reversed(calls) if call.parent is None]
    while pending:
        ordered.append(pending.pop())
        pending += reversed(ordered[-1].children)
    return ordered


def _label(call: Call) -> str:
    """The tree has little room, so what tells a call from its siblings comes first."""
    parent = call.parent
    if parent and len(call.choices) > len(parent.choices):
        return f"{shown(call.choices[-1], 12)}: {call.label}"
    texts = [
        v for name, v in call.start.items() if parent and isinstance(v, str) and v != parent.start.get(name)
    ]
    return f"{shown(texts[0], 16)}: {call.label}" if texts else call.label


def _ending(call: Call) -> str:
    verb = "yielded" if call.last_line in call.function.yield_lines else "returned"
    if call.has_returned:
        return f"{call.function.name}() {verb} {shown(call.result)} at line {call.last_line}"
    return f"An exception left {call.function.name}() at line {call.last_line}"


def _place(place: str) -> dict[str, object]:
    return {"name": re.split(r"[ []", place)[0], "indices": [int(i) for i in re.findall(r"\[(\d+)\]", place)]}


class _Values:
    """Each distinct value once: a text, or the rows of cells of a list or a grid."""

    def __init__(self) -> None:
        self.all: list[object] = []
        self._by_identity: dict[int, int] = {}
        self._by_content: dict[str, int] = {}

    def numbers(self, state: State) -> dict[str, int]:
        return {name: self._number(value) for name, value in state.items() if value is not ...}

    def _number(self, value: object) -> int:
        if id(value) not in self._by_identity:
            drawn = _drawn(value)
            number = self._by_identity[id(value)] = self._by_content.setdefault(repr(drawn), len(self.all))
            if number == len(self.all):
                self.all.append(drawn)
        return self._by_identity[id(value)]


def _drawn(value: Any) -> object:
    if not isinstance(value, list) or isinstance(value, Unordered) or not value:
        return shown(value, 400)
    side = math.isqrt(len(value))
    if all(isinstance(row, list) and len(row) == len(value[0]) > 0 for row in value):
        rows = value
    elif side > 3 and side * side == len(value):
        rows = [value[start : start + side] for start in range(0, len(value), side)]
    else:
        rows = [value[start : start + WIDEST_GRID] for start in range(0, len(value), WIDEST_GRID)]
    cells = [[shown(cell) for cell in row] for row in rows[: WIDEST_GRID + 1]]
    if len(rows) > WIDEST_GRID or any(len(row) > WIDEST_GRID or max(map(len, row)) > 7 for row in cells):
        return shown(value, 400) + f" ({len(value):,} items)" * (len(shown(value, 401)) > 400)
    return {"rows": cells, "isFlat": rows is not value}
