"""What an exercise supplies: inputs, an oracle and, if it can, an explanation of what is wrong."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from turnback.debug.finding import listed
from turnback.debug.notations.base import Arguments, Notation, Parameter, Solution
from turnback.debug.values import shown


class Shape(IntEnum):
    """What an answer tells, from least to most."""

    EXISTS = 0
    COUNT = 1
    ONE = 2
    MANY = 3


@dataclass(frozen=True, eq=False)
class Case:
    """One input, and the oracle's answer."""

    exercise: "Exercise"
    arguments: Arguments

    @cached_property
    def solutions(self) -> Sequence[Solution]:
        return tuple(self.exercise.solve(*self.arguments))

    @cached_property
    def solution_set(self) -> frozenset[Solution]:
        return frozenset(self.solutions)

    @cached_property
    def count(self) -> int:
        return self.exercise.count(self)

    @cached_property
    def size(self) -> int:
        return self.exercise.size(self)

    @property
    def n(self) -> int | None:
        """The size, unless all the inputs have the same."""
        return self.size if any(case.size != self.size for case in self.exercise.cases) else None

    @property
    def label(self) -> str:
        parts = zip(self.exercise.parameters, self.arguments, strict=True)
        values = (
            f"{parameter.name} = {shown(parameter.forms(())[0](value), 120)}" for parameter, value in parts
        )
        return self.exercise.label(self) or f"With {listed([*values] or ['no input'], 9)}"


class Textbook(NamedTuple):
    """The effort of a search that checks each choice as it makes it."""

    nodes: int
    tries: int
    """Choices tested, the rejected ones too."""
    depth: int


@dataclass(frozen=True)
class Flaw:
    text: str
    breaks_rule: bool = False
    is_unfinished: bool = False


class Exercise(ABC):
    """Several may share a name, where the exercise is set in several ways."""

    name: str
    variant: str = ""
    """What tells it from the usual way of setting it."""
    words: str
    """A pattern for the names that its programs tend to use. Such exercises are tried first."""
    hints: str = "$^"
    """A pattern for code that its programs tend to have, whatever their names."""
    required_words: str = ""
    """A pattern that must be found, where a slip in the usual exercise would behave like this one."""
    replaces: type | None = None
    """The usual exercise, if the required words rule it out."""
    parameters: tuple[Parameter, ...]
    notation: Notation
    shapes: tuple[Shape, ...] = (Shape.COUNT, Shape.MANY)
    """The answers that count as whole."""
    is_ordered: bool = False
    is_check: bool = False
    """Whether it asks only for the test of one choice, and for no search."""
    noun: str = "solution"
    probed: Sequence[int] = (0, 1, 2)
    """A few cheap inputs, by which a way of calling the program is judged."""
    fixed_sizes: Sequence[int] = ()
    """The sizes that a program may have built in."""
    deepest: int = 250
    """More calls than a sound program has open at once."""
    least_size: int = 0
    """A program may refuse what is smaller."""
    other_sizes: Sequence[Callable[[Case], int]] = ()
    squares: Sequence[Callable[[Case], tuple[int, int]]] = ()
    """What else a program may want to be told: other lengths of the input, and where to start and end."""
    judges_method: str = ""
    """The method of `Solution` that an online judge sets for it, or several with `|` between them."""
    constants: Sequence[str] = ()
    """Texts that its programs spell out, and may misspell."""
    is_loose: bool = False
    """Whether its rules vary so much that a wrong answer may be right by the program's own."""

    @abstractmethod
    def inputs(self) -> Iterable[Arguments]:
        """Smallest first."""

    solve: Callable[..., Iterable[Solution]]
    """The oracle. It takes the parameters."""

    @cached_property
    def cases(self) -> list[Case]:
        return [Case(self, arguments) for arguments in self.inputs()]

    def count(self, case: Case) -> int:
        return len(case.solutions)

    def accepts(self, solution: Solution, case: Case) -> bool:
        return solution in case.solution_set

    def size(self, case: Case) -> int:
        first = case.arguments[0]
        return first if isinstance(first, int) else len(first)

    def steps(self, case: Case) -> int:
        """The calls and rounds of loops that a clumsy but sound program needs."""
        textbook = self.textbook(case)
        return 2000 + (100 * textbook.tries if textbook else 300 * case.size * (case.count + case.size))

    def is_meant_in(self, text: str) -> bool:
        return bool(re.search(self.required_words, text, re.IGNORECASE | re.DOTALL))

    # The rest explains a wrong answer. The defaults suit a solution that is built from left to right.

    def textbook(self, case: Case) -> Textbook | None:
        return None

    def is_forbidden(self, case: Case) -> bool:
        """For a check: whether the choice that it is asked about breaks the rules."""
        return False

    def label(self, case: Case) -> str | None:
        """A better name for an input than its values."""
        return None

    def show(self, solution: Solution) -> str:
        return f'"{solution}"' if isinstance(solution, str) else str(list(solution))

    def wanted(self, case: Case) -> str:
        """What a program that gives one answer should give."""
        return f"a {self.noun}"

    def clash(self, partial: Solution, case: Case) -> str | None:
        """The rule that a partial solution already breaks."""
        return None

    def flaw(self, solution: Solution, case: Case) -> Flaw:
        """What is wrong with something that is no solution."""
        if clash := self.clash(solution, case):
            return Flaw(clash, breaks_rule=True)
        if any(self.leads_to(solution, whole) for whole in case.solutions):
            return Flaw("it is unfinished", is_unfinished=True)
        return Flaw(f"it is no {self.noun}", breaks_rule=True)

    def partial(self, value: Any, case: Case) -> Solution | None:
        """Reads a partial solution from a variable, if it has that shape."""
        return self.notation.read(value, case.arguments, self.notation.conventions[0])

    def leads_to(self, partial: Solution, solution: Solution) -> bool:
        return solution[: len(partial)] == partial

    def has_leftovers(self, before: Solution, after: Solution) -> bool:
        """Whether a step also shows what a failed branch left, which the program may rightly ignore."""
        return False

    def next_step(self, partial: Solution, solution: Solution) -> tuple[str, Sequence[object]]:
        """The step from a partial solution towards a whole one: in words, and as a loop might hold it."""
        step = solution[len(partial)]
        return f"{step!r} after {self.show(partial)}", [step]
