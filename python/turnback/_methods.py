"""A user's problem as the native module takes it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import MethodType, SimpleNamespace
from typing import Any

from turnback import _states

OfProblem = Callable[[Any], Any]

_OWN = ("choices", "allows", "choose", "undo", "is_solution", "cost", "bound", "bound_from")


@dataclass(frozen=True)
class Subject:
    """A problem, with its key and the bytes that the keys may take."""

    problem: Any
    key: OfProblem | None = None
    memory: int | None = None

    def methods(self, keep: OfProblem | None = None) -> SimpleNamespace:
        """Every method, with a default or None for one that it lacks. `keep` gets a solution's choices."""
        problem = self.problem
        defaults: dict[str, Any] = dict.fromkeys(_OWN)
        defaults |= {"label": str, "reason": lambda _: None, "view": partial(_states.view, problem)}
        own = {name: method for name in defaults if callable(method := getattr(problem, name, None))}
        key = self.key and MethodType(self.key, problem)
        return SimpleNamespace(**defaults | own, keep=keep, key=key, memory=self.memory)
