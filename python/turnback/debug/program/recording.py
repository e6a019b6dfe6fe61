"""Records the calls of the search: their variables, their choices, and what their own lines changed."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from turnback.debug.exercises.base import Case
from turnback.debug.program.meter import Meter, OutOfSteps
from turnback.debug.program.running import Program
from turnback.debug.program.source import Function, last_line
from turnback.debug.values import frozen, shown, variables

MOST_CALLS = 30_000
DEEPEST = 300
DETAILED_LINES = 2000
"""Changes are followed line by line for so long. A mistake in undoing shows early."""

State = dict[str, object]


@dataclass(frozen=True)
class Change:
    line: int
    name: str
    before: object
    after: object
    follows_child: bool


@dataclass(eq=False)
class Call:
    index: int
    function: Function
    parent: "Call | None"
    depth: int
    site: int
    """The line that made the call."""
    gate: int | None
    """The caller's last test before the call."""
    choices: tuple[object, ...]
    """The values of the callers' loop variables, outermost first."""
    start: State
    loop_variables: State
    """Those of the caller, as it made the call."""
    end: State = field(default_factory=dict)
    before: State = field(default_factory=dict)
    resumed: State = field(default_factory=dict)
    """The caller's variables as it made the call, and when the call had returned. Only a page needs them."""
    children: "list[Call]" = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    tests: dict[str, int] = field(default_factory=dict)
    """For each choice in its loop, the last test that ran on it, in a helper too."""
    last_test: int | None = None
    lines: set[int] = field(default_factory=set)
    """The lines that it ran, in helpers too."""
    last_line: int = 0
    left_loop: int | None = None
    """The line at which it left its loop with choices still untried."""
    result: object = None
    has_returned: bool = False
    has_raised: bool = False

    @property
    def label(self) -> str:
        simple = (name for name in self.function.parameters if isinstance(self.start.get(name), int | str))
        return (
            f"{self.function.name}({', '.join(f'{name}={shown(self.start[name], 20)}' for name in simple)})"
        )


class Recording:
    """One run, traced. It stops early if the calls are too many or too deep."""

    def __init__(
        self, program: Program, case: Case, budget: int, most_calls: int, detailed_lines: int = 0
    ) -> None:
        self.source = program.source
        self.most_calls, self.detailed_lines = most_calls, detailed_lines
        self.calls: list[Call] = []
        """In the order in which they began."""
        self.finished: list[Call] = []
        self.events: list[tuple[Call, bool]] = []
        """Each call as it begins (True) and ends."""
        self.lines: set[int] = set()
        self.types: dict[Function | None, dict[str, type]] = {}
        """Of the variables of each function."""
        self.gave_none: set[Function | None] = set()
        self.stack: list[_Frame] = []
        self._latest: State = {}
        function = program.entry.function
        reached = {function, *function.reach} if function else set(self.source.functions)
        recursive = {f for f in reached if f.is_recursive}
        self.searching = (
            {f for f in reached if f.reach & recursive}
            if recursive
            else {f for f in reached if f.has_loop or f is function}
        )
        self.run = program.run(case, Meter(budget), self._enter)
        self.types[None] = {name: type(value) for name, value in variables(self.run.scope)}

    def _enter(self, frame: FrameType, event: str, argument: object) -> "_Frame | None":
        """The interpreter calls this when a frame starts, or a generator resumes."""
        if frame.f_code.co_filename != self.source.path:
            return None
        traced = frame.f_trace
        if not isinstance(traced, _Frame):
            function = self.source.function_of(frame.f_code)
            if not (function and function in self.searching):
                traced = _Frame(self, frame, function)
            elif len(self.calls) == self.most_calls or len(self.stack) > DEEPEST:
                raise OutOfSteps
            else:
                traced = _Searching(self, frame, function)
        self.stack.append(traced)
        return traced

    def types_in(self, function: Function | None) -> dict[str, type]:
        outer = self.types_in(function.outer) if function else {}
        return outer | self.types.get(function, {})

    def current(self) -> "_Searching | None":
        return next((frame for frame in reversed(self.stack) if isinstance(frame, _Searching)), None)

    def snapshot(self, traced: "_Frame") -> State:
        """Copies all the variables that a call can see. Equal copies share their memory."""
        copies = {}
        for name, value in variables(dict(self._visible(traced))):
            copy = frozen(value)
            if type(copy) is not type(self._latest.get(name)) or copy != self._latest.get(name):
                self._latest[name] = copy
            copies[name] = self._latest.get(name)
        return copies

    def _visible(self, traced: "_Frame") -> Iterator[tuple[str, object]]:
        yield from traced.frame.f_locals.items()
        own = {*traced.frame.f_locals}
        outer = traced.function.outer if traced.function else None
        scopes = [
            enclosing.frame.f_locals for enclosing in self.stack if outer and enclosing.function is outer
        ]
        for scope in (traced.frame.f_globals, *scopes):
            yield from (
                (name, value)
                for name, value in scope.items()
                if name in self.source.words and name not in own and name != "self"
            )


class _Frame:
    """It is called for each line, exception and return. A helper's tests count as its caller's."""

    def __init__(self, recording: Recording, frame: FrameType, function: Function | None) -> None:
        self.recording, self.frame, self.function = recording, frame, function
        self.caller = recording.current()

    def __call__(self, frame: FrameType, event: str, argument: Any) -> "_Frame":
        recording = self.recording
        if event == "line":
            recording.lines.add(frame.f_lineno)
            self.moved(frame.f_lineno)
        elif event == "return" and recording.stack[-1:] == [self]:
            recording.stack.pop()
            if argument is None:
                recording.gave_none.add(self.function)
            if self.function and (len(recording.finished) < 50 or self.function not in recording.types):
                types = recording.types.setdefault(self.function, {})
                types.update((name, type(value)) for name, value in variables(frame.f_locals))
        return self

    def moved(self, line: int) -> None:
        if self.caller:
            self.caller.call.lines.add(line)
            if line in self.recording.source.test_lines:
                self.caller.tested(line)


class _Searching(_Frame):
    """A call that is part of the tree."""

    def __init__(self, recording: Recording, frame: FrameType, function: Function) -> None:
        super().__init__(recording, frame, function)
        self.loops = recording.source.choice_loops(function)
        self.gate: int | None = None
        self.choice: tuple[object, ...] = ()
        self.state = recording.snapshot(self)
        self.children_seen = 0
        self.is_raising = False
        caller = self.caller
        self.call: Call = Call(
            index=len(recording.calls),
            function=function,
            parent=caller.call if caller else None,
            depth=caller.call.depth + 1 if caller else 0,
            site=caller.frame.f_lineno if caller else function.node.lineno,
            gate=caller.gate if caller else None,
            choices=caller.call.choices + caller.choice if caller else (),
            start=self.state,
            loop_variables=caller.loop_variables() if caller else {},
        )
        recording.calls.append(self.call)
        recording.events.append((self.call, True))
        if caller:
            caller.call.children.append(self.call)
        if caller and recording.most_calls == MOST_CALLS:
            self.call.before = recording.snapshot(caller)

    def loop_variables(self) -> State:
        line, scope = self.frame.f_lineno, self.frame.f_locals
        loops = (node for node in self.call.function.for_loops if node.lineno <= line <= last_line(node))
        names = (node.id for loop in loops for node in ast.walk(loop.target) if isinstance(node, ast.Name))
        return {name: frozen(scope[name]) for name in names if name in scope}

    def tested(self, line: int) -> None:
        self.call.last_test = line
        if self.choice:
            self.call.tests[repr(self.choice[0])] = line

    def __call__(self, frame: FrameType, event: str, argument: Any) -> _Frame:
        call, recording = self.call, self.recording
        if event == "return":
            self._note_changes()
            call.result, call.end = frozen(argument), recording.snapshot(self)
            call.has_raised, call.has_returned = self.is_raising, not self.is_raising
            if self.caller and recording.most_calls == MOST_CALLS:
                call.resumed = recording.snapshot(self.caller)
            if call.last_line not in call.function.yield_lines:
                self.moved(0)
            recording.finished.append(call)
            recording.events.append((call, False))
        self.is_raising = event == "exception" and argument[0] not in (StopIteration, GeneratorExit)
        return super().__call__(frame, event, argument)

    def moved(self, line: int) -> None:
        """Control goes from `call.last_line` to this line, which is 0 for a return."""
        call, source = self.call, self.recording.source
        self._note_changes()
        self.choice = ()
        for loop in self.loops:
            is_inside = loop.lineno <= line <= last_line(loop)
            was_in_body = loop.body[0].lineno <= call.last_line <= last_line(loop.body[-1])
            is_endless = isinstance(loop, ast.While) and isinstance(loop.test, ast.Constant)
            if was_in_body and not is_inside and not is_endless and call.last_line != loop.lineno:
                call.left_loop = call.left_loop or call.last_line
            if (
                is_inside
                and line > loop.lineno
                and isinstance(loop, ast.For)
                and isinstance(loop.target, ast.Name)
            ):
                self.choice = (frozen(self.frame.f_locals.get(loop.target.id)),)
        call.lines.add(line)
        call.last_line = line or call.last_line
        if line in source.test_lines:
            self.tested(line)
            if line not in (site.lineno for site in source.recursive_calls(call.function)):
                self.gate = line

    def _note_changes(self) -> None:
        call, recording = self.call, self.recording
        if recording.detailed_lines <= 0 or not call.last_line:
            return
        recording.detailed_lines -= 1
        had_child = len(call.children) > self.children_seen
        self.children_seen = len(call.children)
        before, self.state = self.state, recording.snapshot(self)
        call.changes += (
            Change(call.last_line, name, value, self.state[name], bool(call.children))
            for name, value in before.items()
            if not had_child and name in self.state and self.state[name] != value
        )
