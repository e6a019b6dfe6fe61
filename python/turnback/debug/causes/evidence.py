"""Causes that show in a recording of the search."""

import ast
from collections.abc import Sequence
from functools import cached_property

from turnback.debug.finding import Cause, listed
from turnback.debug.notations.base import Solution
from turnback.debug.program.recording import DETAILED_LINES, Call, Change, Recording
from turnback.debug.program.running import Program, Run
from turnback.debug.program.source import Function, Patch, last_line
from turnback.debug.values import differences

MOST_CALLS = 1500
MOST_STEPS = 100_000


class Evidence:
    """One run, recorded."""

    def __init__(
        self, program: Program, run: Run, detailed_lines: int = DETAILED_LINES, most_calls: int = MOST_CALLS
    ) -> None:
        self.program = program
        self.source, self.exercise, self.case = program.source, run.case.exercise, run.case
        self.budget = min(run.meter.budget, MOST_STEPS * (1 if run.ran_out else most_calls // MOST_CALLS))
        self.recording = Recording(
            program, run.case, self.budget, most_calls, detailed_lines // (5 if run.ran_out else 1)
        )
        self.run = self.recording.run
        self.calls = [call for call in self.recording.calls if call.function.is_recursive]

    @cached_property
    def partials(self) -> dict[Call, Solution]:
        """The partial solution at the start of each call, if some variable or the loops' choices tell it."""
        names = dict.fromkeys(name for call in self.calls[:2] for name in call.start)
        candidates: list[list[object]] = [
            [call.choices for call in self.calls],
            [_from_one(call.choices) for call in self.calls],
            *([call.start.get(name) for call in self.calls] for name in names),
        ]
        return max(map(self._read_partials, candidates), key=lambda found: len({*found.values()}))

    def _read_partials(self, values: Sequence[object]) -> dict[Call, Solution]:
        found: dict[Call, Solution] = {}
        for call, value in zip(self.calls, values, strict=True):
            partial = self.exercise.partial(value, self.case)
            if partial is None or (
                call.parent in found and not self.exercise.leads_to(found[call.parent], partial)
            ):
                return {}
            found[call] = partial
        return found if len({*found.values()}) > 1 or len(found) == 1 else {}

    def chosen(self) -> dict[Function, list[str]]:
        """For each function, the variables that it changes before it recurses and may leave changed."""
        found: dict[Function, dict[str, None]] = {}
        for call in self.calls:
            targets = (loop.target for loop in call.function.nodes if isinstance(loop, ast.For))
            counters = {
                node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)
            }
            names = (change.name for change in call.changes if change.name not in counters)
            found.setdefault(call.function, {}).update(dict.fromkeys(names))
        # Of two names for one list, the function's own comes first.
        return {
            function: sorted(names, key=lambda name: name not in function.names)
            for function, names in found.items()
        }

    def has_leak(self) -> bool:
        """Whether a call that did not succeed left a variable changed."""
        failed = (call for call in self.calls if call.result is not True)
        return any(
            call.start.get(c.name, c.name) not in (c.name, call.end.get(c.name))
            for call in failed
            for c in call.changes
        )

    def leak(self, names: Sequence[str]) -> Cause:
        """Where the first of these variables is changed and not put back."""
        if self.run.crash and self.run.crash.lines:
            # An undo that raises keeps the later ones from running, and they are not at fault.
            failed = self.source.lines[self.run.crash.lines[-1] - 1]
            names = [name for name in names if name in failed] or names
        name = names[0]
        others = f" The same goes for {listed(names[1:], 6)}." if names[1:] else ""
        changers = [
            call for call in self.recording.finished if any(change.name == name for change in call.changes)
        ]
        changers = changers or [
            call for call in self.calls if any(change.name == name for change in call.changes)
        ]
        leaky = [call for call in changers if call.start.get(name) != call.end.get(name)]
        call = min(leaky or changers, key=lambda call: call.result is True)
        own = [change for change in call.changes if change.name == name]
        left = {place for place, _ in differences(name, call.start.get(name), call.end.get(name))}
        effects = [
            (change, *effect) for change in own for effect in differences(name, change.before, change.after)
        ]
        change, place, action = next((effect for effect in effects if effect[1] in left), effects[0])
        state = {"adds": "there", "removes": "missing", "sets": "set"}.get(action.split()[0], "changed")
        story = f"Line {change.line} {action}, and it is still {state} when {call.function.name}() returns"
        return Cause(
            "missing-undo",
            f"{story}{self._undoing(call, change, names)}.{others}",
            change.line,
            name,
            call.index,
            place,
        )

    def _undoing(self, call: Call, change: Change, names: Sequence[str]) -> str:
        """What the lines after the recursive call do instead."""
        site = next((child.site for child in call.children if child.site >= change.line), change.line)
        loop = next(
            (
                loop
                for loop in self.source.choice_loops(call.function)
                if loop.lineno <= site <= last_line(loop)
            ),
            None,
        )
        for node in call.function.nodes if loop else []:
            is_later = loop and site < node.lineno <= last_line(loop) and node.lineno in self.recording.lines
            if is_later and isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) == change.name:
                return f"; line {node.lineno} is meant to undo that, but does not"
        undone = [other for other in call.changes if other.line > site and other.name not in names]
        undone = [other for other in undone if call.start.get(other.name, ...) == call.end.get(other.name)]
        if not undone:
            return ""
        lines = sorted({other.line for other in undone})
        where = f"line {lines[0]} clears" if len(lines) == 1 else f"lines {lines[0]} to {lines[-1]} clear"
        return (
            f"; {where} {listed([*dict.fromkeys(other.name for other in undone)], 6)}, but not {change.name}"
        )

    def accepted_clash(self, is_accepted: bool = False) -> Cause | None:
        """The first call that breaks a rule and is searched further; or, if asked, is merely made."""
        for call, partial in self.partials.items():
            if (call.children or is_accepted) and (clash := self.exercise.clash(partial, self.case)):
                if call.parent in self.partials and self.exercise.has_leftovers(
                    self.partials[call.parent], partial
                ):
                    return None
                line = self._within(call.gate or call.site)
                state = f" with {self.exercise.show(partial)}" if self.case.n else ""
                explanation = f"Line {line} lets the search go on{state}, although {clash}."
                return Cause("weak-check", explanation, line, call=call.index)
        return None

    def early_exit(self) -> Cause | None:
        """The first call that leaves its loop with choices untried."""
        for call in self.recording.finished:
            sites = self.source.recursive_calls(call.function)
            # An exit that comes before the recursive call is a way to turn a choice down.
            if call.left_loop and not (sites and all(site.lineno > call.left_loop for site in sites)):
                explanation = f"Line {call.left_loop} leaves the loop in {call.label} with choices untried."
                return Cause("stops-early", explanation, call.left_loop, call=call.index)
        return None

    def _tests_of(self, name: str) -> list[int]:
        """The lines that ran and that test this variable."""
        tests = (node.test for node in ast.walk(self.source.tree) if isinstance(node, ast.If | ast.While))
        uses = (
            node for test in tests for node in ast.walk(test) if isinstance(node, ast.Name | ast.Attribute)
        )
        return [
            node.lineno for node in uses if ast.unparse(node) == name and node.lineno in self.recording.lines
        ]

    def stop_on_result(self) -> Cause | None:
        """A test of a variable that changes for good when a solution is found, such as `if found: return`."""
        by_parents = {change.name for call in self.calls if call.children for change in call.changes}
        for call in self.calls:
            for name in (change.name for change in call.changes if change.name not in by_parents):
                root = self.calls[0]
                is_lasting = name in root.start and root.start[name] != root.end.get(name)
                tests = self._tests_of(name) if is_lasting else []
                later = (
                    other
                    for other in self.calls[call.index :]
                    if other.last_test in tests and not other.children
                )
                if stopped := next(later, None):
                    explanation = f"Line {stopped.last_test} tests {name}, and stops after the first find."
                    return Cause("stops-early", explanation, stopped.last_test, name, stopped.index)
        return None

    def never_undone(self) -> Cause | None:
        """In a search without recursion: a tested collection that never goes back to an earlier value."""
        for call in self.recording.calls if not self.calls else []:
            history: dict[str, list[Change]] = {}
            for change in call.changes:
                if isinstance(change.after, list | dict):
                    history.setdefault(change.name, []).append(change)
            states = {
                name: [repr(changes[0].before), *(repr(c.after) for c in changes)]
                for name, changes in history.items()
            }
            undone = [name for name, seen in states.items() if len({*seen}) < len(seen)]
            for name, (first, *_) in history.items():
                if undone and name not in undone and self._tests_of(name):
                    _, action = next(differences(name, first.before, first.after))
                    explanation = f"Line {first.line} {action}. "
                    explanation += f"Going back, the search restores {listed(undone)}, but never {name}."
                    return Cause("missing-undo", explanation, first.line, name, call.index)
        return None

    def false_success(self) -> Cause | None:
        """The call from which a success was reported, in a run that gave an unfinished solution."""
        call = next(
            (call for call in self.recording.finished if call.result is True and call in self.calls), None
        )
        if call is None:
            return None
        explanation = (
            f"At line {call.last_line}, {call.label} reports success before the solution is complete."
        )
        return Cause("stops-early", explanation, call.last_line, call=call.index)

    def reached(self, solution: Solution) -> Call | None:
        return next((call for call, partial in self.partials.items() if partial == solution), None)

    def lost_branch(self, missing: Sequence[Solution]) -> Cause | None:
        """The last call on the way to a solution that is never reached, and the test that ends the way."""
        solution = next((solution for solution in missing if not self.reached(solution)), None)
        on_way = [
            call
            for call, partial in self.partials.items()
            if solution and partial != solution and self.exercise.leads_to(partial, solution)
        ]
        if not (solution and on_way):
            return None
        call = max(on_way, key=lambda call: call.depth)
        line = call.last_test
        step, choices = self.exercise.next_step(self.partials[call], solution)
        if loops := self.source.choice_loops(call.function):
            # A loop that holds the choices themselves may count them from 1.
            is_from_one = any(
                self.exercise.partial(_from_one(other.choices), self.case) == partial
                for other, partial in self.partials.items()
                if other.choices
            )
            wanted = [repr(c + is_from_one if isinstance(c, int) else c) for c in choices]
            line = next(
                (call.tests[choice] for choice in wanted if choice in call.tests), line or loops[0].lineno
            )
        elif sites := self.source.recursive_calls(call.function):
            taken = {child.site for child in call.children}
            guards = (next(self.source.around(s), None) for s in sites if s.lineno not in taken)
            tests = (
                test
                for guard in filter(None, guards)
                for test in self.source.around(guard)
                if isinstance(test, ast.If)
            )
            line = next((test.lineno for test in tests if call.children), line)
        line = line or call.last_line
        target = f"the way to {self.exercise.show(solution)}" if self.case.n else "part of the solution"
        return Cause(
            "unsafe-pruning", f"Line {line} turns down {step}, which is {target}.", line, call=call.index
        )

    def test_in(self, function: Function) -> int:
        """The line at which a check decides: its last test, or else its last line."""
        tests = [node.lineno for node in function.nodes if isinstance(node, ast.If)]
        ending = function.node.body[-1]
        is_decided_at_end = isinstance(ending, ast.Return) and not isinstance(ending.value, ast.Constant)
        return ending.lineno if is_decided_at_end or not tests else tests[-1]

    def _within(self, line: int) -> int:
        """The line in a helper that decides the test on this line; or this line itself."""
        for function in self.source.functions:
            for site in self.source.calls(
                function, lambda callee: callee.gives_value and not self.source.searches(callee)
            ):
                if site.lineno == line and line in self.source.test_lines:
                    return self.test_in(self.source.targets(site.func, function)[0])
        return line

    def only_gate(self) -> int | None:
        """The test that lets every call through, if there is just one."""
        gates = {call.gate for call in self.calls if call.parent in self.calls[:50] and call.gate}
        return self._within(min(gates)) if len(gates) == 1 else None

    def base_case(self) -> int | None:
        """The last test in the first call that makes no other, and does more than return."""
        leaves = (call for call in self.calls if not call.children and call.changes and call.last_test)
        first_tests = (
            node for call in self.calls[:1] for node in call.function.nodes if isinstance(node, ast.If)
        )
        return next((call.last_test for call in leaves), next((node.lineno for node in first_tests), None))

    def raiser(self) -> int | None:
        """The call in which the exception that ended the run was raised."""
        last = next(reversed(self.recording.calls), None)
        while last and not last.has_raised:
            last = last.parent
        return last.index if last and not self.run.is_endless else None

    def first_repeat(self) -> int | None:
        """The first call that starts just as its caller did."""
        return next(
            (call.index for call in self.calls if call.parent and call.start == call.parent.start), None
        )

    def first_wrong(self, cause: Cause, patches: Sequence[Patch]) -> int | None:
        """The call where the fault first shows, if that is known."""
        if cause.call is not None or cause.kind == "unknown":
            return cause.call
        if cause.kind == "late-check":
            return (self.accepted_clash() or cause).call
        if cause.kind == "shared-list" or not patches:
            is_at_line = cause.kind in ("shared-list", "endless") and cause.line
            ended = (call for call in self.recording.finished if cause.line in call.lines)
            return next((call.index for call in ended if is_at_line and (patches or call.has_raised)), None)
        cured = Program(self.source, self.program.entry, patches)
        return self._parting(Recording(cured, self.case, self.budget, self.recording.most_calls))

    def _parting(self, cured: Recording) -> int | None:
        """The first call that begins or ends otherwise than in the repaired program."""
        for (call, begins), (twin, twin_begins) in zip(self.recording.events, cured.events, strict=False):
            if begins != twin_begins:
                return call.index
            state, other = (call.start, twin.start) if begins else (call.end, twin.end)
            names = call.function.parameters if begins else call.start
            is_alike = call.choices == twin.choices and all(
                state.get(name) == other.get(name) for name in names
            )
            if not is_alike or (not begins and call.result != twin.result):
                return call.index
        return None


def _from_one(choices: Sequence[object]) -> tuple[object, ...]:
    return tuple(choice - 1 if isinstance(choice, int) else choice for choice in choices)
