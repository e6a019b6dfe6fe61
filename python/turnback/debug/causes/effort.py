"""Compares the work that a run did with the textbook search's."""

import ast
from collections.abc import Sequence

from turnback.debug.finding import Cause
from turnback.debug.program.meter import Census
from turnback.debug.program.running import Program, Run
from turnback.debug.program.source import Function, last_line

CENSUS_STEPS = 60_000


class Effort:
    """One input, run again with every call and loop counted."""

    def __init__(self, program: Program, run: Run) -> None:
        self.source, self.case, self.budget = program.source, run.case, run.meter.budget
        self.census = Census(CENSUS_STEPS)
        self.run = program.run(run.case, self.census)
        self.textbook = run.case.exercise.textbook(run.case)
        self.over = "over " * self.run.ran_out
        recursive = [
            f for f in self.source.functions if f.is_recursive and self.census.expanded[f.node.lineno]
        ]
        self.search = max(recursive, key=lambda f: self.census.expanded[f.node.lineno], default=None)

    def late_check(self) -> Cause | None:
        return self._late_recursion(self.search) if self.search else self._late_loop()

    def _late_recursion(self, function: Function) -> Cause | None:
        """Whether a recursive search builds far more whole candidates than the textbook's.

        Calls alone would mislead: a program that checks a choice on entering the next call makes n times as
        many, and is right. So only calls that go on to make others count, and those at full depth.
        """
        textbook, by_depth = self.textbook, self.census.by_depth[function.node.lineno]
        assert textbook
        depth = max(by_depth)
        candidates = by_depth[depth]
        # One call for each square goes deeper than the textbook, and is dearer even with early checks.
        allowance = 3 * textbook.nodes if depth <= textbook.depth + 2 else 100 * textbook.tries
        if self.census.expanded[function.node.lineno] <= allowance or candidates <= 4 * self.case.count + 30:
            return None
        tests = (
            node for node in function.nodes if isinstance(node, ast.If) and not self.source.loop_around(node)
        )
        line = next(tests, function.node).lineno
        explanation = (
            f"{self.case.label}: {function.name}() is called {self.over}{by_depth.total():,} times, where "
            f"the textbook search needs {textbook.nodes:,} calls. It builds {self.over}{candidates:,} whole "
            f"candidates, and only then tests them (line {line}). Test each choice before going deeper."
        )
        return Cause("late-check", explanation, line)

    def _late_loop(self) -> Cause | None:
        """Whether a program draws every candidate in one loop, as from `itertools.permutations`."""
        textbook = self.textbook
        assert textbook
        for line, rounds in self.census.rounds.most_common(1):
            if rounds > 100 + 3 * (textbook.tries if line in self.source.while_lines else textbook.nodes):
                explanation = (
                    f"{self.case.label}: the loop on line {line} goes through {self.over}{rounds:,} "
                    f"candidates, where the textbook search needs {textbook.nodes:,} calls. "
                    "Test each choice before building on it."
                )
                return Cause("late-check", explanation, line)
        return None

    def endless_loop(self) -> Cause | None:
        """The `while` that was still going round when the budget ended."""
        on_stack = self.run.crash.lines if self.run.crash else ()
        loops = (node for node in ast.walk(self.source.tree) if isinstance(node, ast.While))
        open_loops = (loop for loop in loops if any(loop.lineno <= at <= last_line(loop) for at in on_stack))
        rounds, line = max(
            ((self.census.rounds[loop.lineno], loop.lineno) for loop in open_loops), default=(0, 0)
        )
        clumsy = 10 * self.textbook.tries if self.textbook else self.case.exercise.steps(self.case)
        in_all = rounds * self.budget // CENSUS_STEPS
        if rounds < 100 or (not self.search and (in_all < clumsy or self.case.exercise.is_loose)):
            return None
        explanation = (
            f"The loop on line {line} had gone round {rounds:,} times in one call, and was still going."
        )
        return Cause("endless", explanation, line)


def late_check(program: Program, runs: Sequence[Run]) -> tuple[Run, Cause] | None:
    """Looks at the dearest input that can be counted whole, and at the next."""
    if runs[0].case.exercise.textbook(runs[0].case) is None:
        return None
    cheap = [run for run in runs if run.meter.steps < CENSUS_STEPS]
    dear = [run for run in runs if run not in cheap]
    for run in (*sorted(cheap, key=lambda run: run.meter.steps)[-1:], *dear[:1]):
        if cause := Effort(program, run).late_check():
            return run, cause
    return None
