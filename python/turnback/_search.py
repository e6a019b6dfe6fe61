"""The engine, for problems written in Python and for the built-in textbook strategies."""

import copy
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from turnback import _driver, _long, _native, _states
from turnback._arguments import FilePath, drain, limits, optional, seed_or_random
from turnback._methods import Subject
from turnback._results import Audit, Estimate, Interval, Mistake, Page, Stats, Stopped, Unproved

T = TypeVar("T")
Keep = Callable[[Any], Any]
Listener = Callable[[Any, Any], object]
Goal = Literal["minimize", "maximize"]

AUDIT_NODES = 50_000
_in_use: set[int] = set()


class Problem(Protocol):
    """A partial solution that is changed in place. Any object with these methods will do.

    It may also have `allows(choice)`, the pruning; `verify()`, a second opinion for the audit; `cost()`,
    `bound()` and `bound_from(choice)`, for `minimize` and `maximize`; and `label(choice)`, `reason(choice)`
    and `view()`, for traces and pages.
    """

    def choices(self) -> Iterable[Any]:
        """The choices to try from here. The search takes a snapshot, so a live list is fine."""

    def choose(self, choice: Any, /) -> object:
        """Make an allowed choice."""

    def undo(self, choice: Any, /) -> object:
        """Take back the latest choice."""

    def is_solution(self) -> object:
        """Whether the choices so far are a solution."""


@dataclass(frozen=True)
class Textbook:
    """A built-in strategy, as `queens.textbook` and the like return it, for `Search`."""

    name: str
    _native: _native.Textbook
    _wrap: Callable[[Any], object]

    def __repr__(self) -> str:
        return f"<textbook search: {self.name}>"


class Search:
    """A depth-first search of a problem, in the order of its choices. It gives insight, not speed.

    `limit` ends it after that many solutions. `timeout`, in seconds, and `max_nodes` make it give up and
    raise `Stopped`. The problem is searched in place, and put back afterwards unless it raised an exception.

    `key(problem)` names all that is still to come: states with equal keys must have equal subtrees. A count
    then walks each key's subtree once, and the other searches skip those known to hold no solution. The keys
    take about `memory` bytes at most, 1 GiB by default; past that the search slows and stays right.
    """

    def __init__(
        self,
        problem: Problem | Textbook,
        *,
        key: Callable[[Any], Hashable] | None = None,
        memory: int | None = None,
        limit: int | None = None,
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> None:
        self._problem = problem
        self._limits = limits(limit, max_nodes, timeout)
        self.stats: Stats | None = None
        """The cost of the latest search that ended; of a textbook strategy, after `count` or `trace`."""
        self.best_so_far: tuple[Any, Any] | None = None
        """The best cost and solution of the latest optimisation, however it ended: even after Ctrl-C."""
        self._goal: Goal | None = None
        if key is not None and (isinstance(problem, Textbook) or not callable(key)):
            raise TypeError("key must be a function of your own problem, such as lambda p: (p.row, p.column)")
        self._key: Keep | None = (
            getattr(key, "__func__", key) if getattr(key, "__self__", None) is problem else key
        )
        self._memory = optional("memory", memory)
        if not isinstance(problem, Textbook):
            self._require("choices", "choose", "undo", "is_solution")

    def count(
        self,
        *,
        executor: Executor | None = None,
        checkpoint: FilePath | None = None,
        progress: _driver.Progress = None,
    ) -> int:
        """The number of solutions.

        With an `executor`, such as a process pool or a Dask client, its workers count copies of the problem.
        A `checkpoint` file keeps what is done, and is resumed. `progress` is as for `cluster.count_queens`.
        """
        with self._subject() as subject:
            if executor is None and checkpoint is None:
                return self._settle(_native.count(subject, self._limits))
            if isinstance(self._problem, Textbook):
                raise TypeError("an executor or a checkpoint needs a problem of your own, not a textbook one")
            self.stats = None
            own = Subject(self._problem, self._key, self._memory)
            return _long.count(own, self._limits, executor, checkpoint, progress)

    def solutions(self, keep: Keep | None = None) -> Generator[Any, None, None]:
        """The solutions, lazily: each as the tuple of its choices, or as `keep(problem)`.

        `keep` must copy what it returns, since the search goes on changing the problem.
        """
        if isinstance(self._problem, Textbook):
            found = map(self._problem._wrap, drain(self._problem._native.solutions(self._limits)))
            yield from map(keep, found) if keep else found
            return
        with self._subject(keep and (lambda _: keep(self._problem))) as subject:
            walk = _native.Walk(subject, self._limits)
            try:
                yield from walk
            finally:
                _, reason, stats = walk.finish()
                self.stats = Stats(*stats)
            if reason:
                raise Stopped(reason)

    def first(self, keep: Keep | None = None) -> Any:
        """The first solution, as `solutions` gives it, or None."""
        with closing(self.solutions(keep)) as solutions:
            return next(solutions, None)

    def minimize(
        self, keep: Keep | None = None, *, better_than: Any = None, on_improve: Listener | None = None
    ) -> tuple[Any, Any] | None:
        """The least `cost()` and its solution, or None, by branch and bound. Of equals, the first.

        The problem's `bound()` must be a cost that nothing below the present state can beat. Only solutions
        that beat `better_than` count. `on_improve(cost, solution)` hears of each that beats all before it.
        """
        return self._optimize("minimize", keep, better_than, on_improve)

    def maximize(
        self, keep: Keep | None = None, *, better_than: Any = None, on_improve: Listener | None = None
    ) -> tuple[Any, Any] | None:
        """As `minimize`, for the greatest `cost()`, with `bound()` as an upper bound."""
        return self._optimize("maximize", keep, better_than, on_improve)

    def estimate(self, *, seed: int | None = None) -> Estimate:
        """The size of the whole search, from random probes, in about a second."""
        with self._subject() as subject:
            figures, is_exact = _native.estimate(subject, seed_or_random(seed), self._limits)
        nodes, solutions, seconds, saved = (Interval(*figure) for figure in figures)
        return Estimate(nodes, solutions, seconds, is_exact, saved)

    def audit(self, goal: Goal | None = None) -> Audit:
        """Look for a wrong undo, check, bound or key, a late check, and unsteady choices, in a small problem.

        A bound is judged for `goal`, or else for the latest optimisation; without either, it must suit one.
        """
        if goal not in (None, "minimize", "maximize"):
            raise ValueError(f'goal must be "minimize" or "maximize", not {goal!r}')
        problem, remark = self._problem, ""
        if isinstance(problem, Textbook):
            passed, text, mistakes = problem._native.audit(self._limits)
        else:
            is_bounded = all(callable(getattr(problem, name, None)) for name in ("cost", "bound"))
            goals = [goal] if (goal := goal or self._goal) else ["minimize", "maximize"]
            passed, text, mistakes = _native.audit_object(
                _states.Audited(copy.deepcopy(problem)),
                Subject(copy.deepcopy(problem), self._key).methods(),
                [goal == "maximize" for goal in goals if is_bounded],
                self._limits._replace(max_nodes=AUDIT_NODES)
                if self._limits.max_nodes is None
                else self._limits,
            )
            if not hasattr(problem, "verify"):
                remark = "\nThe problem has no verify(), so whether its check is right was not judged."
        return Audit(passed, text + remark, [Mistake(*mistake) for mistake in mistakes])

    def trace(self, write: Callable[[str], object] = print) -> None:
        """Tell each step of the search, a line at a time."""
        with self._subject() as subject:
            self._settle(_native.trace(subject, write, self._limits))

    def explore(self, title: str | None = None) -> Page:
        """The search as an interactive tree. A page that a limit cut short says so."""
        name = self._problem.name if isinstance(self._problem, Textbook) else type(self._problem).__name__
        with self._subject() as subject:
            return Page(*_native.explore(title or name, [(name, subject, self._limits)]))

    def _optimize(
        self, goal: Goal, keep: Keep | None, better_than: Any, on_improve: Listener | None
    ) -> tuple[Any, Any] | None:
        self._require("cost", "bound")
        problem: Any = self._problem
        self._goal, self.best_so_far = goal, None

        def improve(choices: tuple[Any, ...]) -> Any:
            self.best_so_far = cost, solution = problem.cost(), keep(problem) if keep else choices
            if on_improve:
                on_improve(cost, solution)
            return solution

        with self._subject(improve) as subject:
            ended = _native.best_of_object(subject, goal == "maximize", better_than, self._limits)
        return self._settle(ended, Unproved if self.best_so_far else Stopped)

    def _require(self, *names: str) -> None:
        if isinstance(self._problem, type):
            raise TypeError(f"search an instance of {self._problem.__name__}, not the class")
        if missing := [f"{name}()" for name in names if not callable(getattr(self._problem, name, None))]:
            raise TypeError(f"{type(self._problem).__name__} has no method {' or '.join(missing)}")

    @contextmanager
    def _subject(self, keeper: Keep | None = None) -> Iterator[object]:
        """The problem as the native module takes it, kept from other searches meanwhile."""
        problem = self._problem
        if isinstance(problem, Textbook):
            yield problem._native
            return
        if id(problem) in _in_use:
            raise RuntimeError(
                "the problem is in the middle of another search: finish or close() that one first"
            )
        _in_use.add(id(problem))
        try:
            yield Subject(problem, self._key, self._memory).methods(keeper)
        finally:
            _in_use.remove(id(problem))

    def _settle(self, ended: "_native._Ended[T]", stopped: type[Stopped] = Stopped) -> T:
        found, reason, stats = ended
        self.stats = Stats(*stats)
        if reason:
            raise stopped(reason, found)
        return found


def compare(problems: Mapping[str, Problem | Textbook], *, timeout: float = 2.0) -> str:
    """A table of what each named problem costs. One that outlasts `timeout` seconds is estimated."""
    with ExitStack() as stack:
        searches = {name: Search(problem, timeout=timeout) for name, problem in problems.items()}
        subjects = [
            (name, stack.enter_context(search._subject()), search._limits)
            for name, search in searches.items()
        ]
        return _native.compare(subjects)
