"""Counts a program's steps, and stops it when the budget is spent. A step is a call or a round of a loop.

The count is compiled into the program, where no `except:` can switch it off: once the budget is spent, every
step and every handler raises again. Steps, unlike seconds, give the same verdict on a slow or a busy machine.
"""

import ast
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat
from operator import length_hint
from traceback import walk_stack
from typing import Any, NoReturn

from turnback.debug.program.source import Comprehension, Definition, Loop, last_line

BATCH = 250
MOST_SECONDS = 4
LEAST_SPEED = 100_000
"""Steps a second of processor time, since a step may do any amount of work inside a library."""


class OutOfSteps(BaseException):
    """Raised inside the program. It is no `Exception`, so that most handlers let it pass."""


def _stop() -> NoReturn:
    raise OutOfSteps


class Meter:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.called: dict[str, bool] = {}
        """The names of the functions that ran."""
        self._granted = 0
        self._batch: Iterator[bool] = iter(())
        self._start = time.process_time()
        self._deadline = self._start + min(MOST_SECONDS, 0.3 + budget / LEAST_SPEED)
        # A step runs no Python code, but for one in each batch.
        steps = chain(chain.from_iterable(iter(self._next_batch, None)), iter(_stop, None))
        self.step: Callable[[int], object] = partial(next, steps)

    def _next_batch(self) -> Iterator[bool] | None:
        if self._granted >= self.budget or time.process_time() > self._deadline:
            return None
        self._granted += BATCH
        self._batch = repeat(True, BATCH)
        return self._batch

    def excuse(self, seconds: float) -> None:
        self._start += seconds
        self._deadline += seconds

    @property
    def is_heavy(self) -> bool:
        """Whether its steps did much work inside a library."""
        return time.process_time() - self._start > 0.05 + self.steps / (10 * LEAST_SPEED)

    @property
    def steps(self) -> int:
        return self._granted - length_hint(self._batch)


class Census(Meter):
    """A slower meter, which also counts calls by depth, and the rounds of each loop."""

    def __init__(self, budget: int) -> None:
        super().__init__(budget)
        self.by_depth: dict[int, Counter[int]] = {}
        """For the line of each function, its calls by how many of them were open."""
        self.expanded: Counter[int] = Counter()
        """For the line of each function, the calls below which it was called again."""
        self.rounds: Counter[int] = Counter()
        """For the line of each loop, the most rounds that it made in one call."""
        self._depths: dict[int, int] = {}
        self._running: dict[int, Counter[int]] = {}
        self._count_step, self.step = self.step, self._note

    def _note(self, site: int) -> object:
        frame = sys._getframe(1)
        if site > 0:
            rounds = self._running.get(id(frame))
            if rounds is None or ("<" in frame.f_code.co_name and frame.f_trace_lines):
                # A comprehension's frame may lie where an earlier one lay, so each is flagged once met.
                rounds = self._running[id(frame)] = Counter()
                frame.f_trace_lines = False
            rounds[site] += 1
            self.rounds[site] = max(self.rounds[site], rounds[site])
        elif site < 0:
            self._running.pop(id(frame), None)
            depth = sum(caller.f_code is frame.f_code for caller, _ in walk_stack(frame)) - 1
            self.by_depth.setdefault(-site, Counter())[depth] += 1
            self.expanded[-site] += depth > self._depths.get(-site, 0)
            self._depths[-site] = depth
        return self._count_step(site)


def instrument(body: list[Any], lines: list[str], in_loop: bool = False) -> None:
    """Adds calls of `__step__`, with minus a function's line, a loop's line, or 0 in a nested `for`."""
    for node in body:
        blocks = [getattr(node, name, []) for name in ("body", "orelse", "finalbody", "handlers", "cases")]
        if not isinstance(node, Definition | ast.ClassDef | ast.match_case):
            head = lines[node.lineno - 1 : blocks[0][0].lineno if blocks[0] else last_line(node)]
            if "".join(head).count("for") > isinstance(node, ast.For):  # Spares a walk of most statements.
                _instrument_comprehensions(node, in_loop)
        for block in filter(None, blocks):
            instrument(block, lines, isinstance(node, Loop) or (in_loop and not isinstance(node, Definition)))
        if isinstance(node, Definition | Loop | ast.ExceptHandler):
            place = _place(node.body[0])
            is_counted = isinstance(node, ast.While) or (isinstance(node, ast.For) and not in_loop)
            site = -node.lineno if isinstance(node, Definition) else node.lineno * is_counted
            added: list[ast.stmt] = [ast.Expr(_step(site, place), **place)]
            if isinstance(node, Definition):
                called = ast.Name("__called__", ast.Load(), **place)
                item = ast.Subscript(called, ast.Constant(node.name, **place), ast.Store(), **place)
                added.append(ast.Assign([item], ast.Constant(True, **place), **place))
            node.body[:0] = added


def _instrument_comprehensions(statement: ast.AST, in_loop: bool) -> None:
    parts = (part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr))
    for node in [node for part in parts for node in ast.walk(part) if isinstance(node, Comprehension)]:
        for number, generator in enumerate(node.generators):
            is_counted = not (number or in_loop) and isinstance(generator.iter, ast.Call)
            generator.ifs.insert(0, _step(node.lineno * is_counted, _place(node)))


def _place(node: ast.stmt | ast.expr) -> dict[str, Any]:
    return {"lineno": node.lineno, "end_lineno": node.lineno, "col_offset": 0, "end_col_offset": 0}


def _step(site: int, place: dict[str, Any]) -> ast.expr:
    return ast.Call(ast.Name("__step__", ast.Load(), **place), [ast.Constant(site, **place)], [], **place)
