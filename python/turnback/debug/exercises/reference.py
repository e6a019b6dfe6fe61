"""Any exercise, from a teacher's file: one public function, and `INPUTS`, a list of its arguments."""

import copy
import inspect
import io
from collections.abc import Collection, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from turnback.debug.exercises.base import Case, Exercise, Flaw, Shape
from turnback.debug.finding import UsageError, listed
from turnback.debug.notations.base import Arguments, Form, Notation, Parameter, Solution, literals
from turnback.debug.values import MOST_ITEMS, Unordered, frozen, shown


@dataclass(frozen=True)
class Given(Parameter):
    kind: type = object

    def forms(self, mentioned: Collection[object]) -> Sequence[Form]:
        return (int if self.kind is int else copy.deepcopy,)

    def resembles(self, example: object) -> bool:
        return type(example) is self.kind


class Values(Notation):
    """A solution is a value in a tuple of its own. Lists and tuples are not told apart."""

    def __init__(self, examples: Sequence[object]) -> None:
        self.kinds = {type(_hashable(example)) for example in examples}

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        hashable = _hashable(value)
        return (hashable,) if type(hashable) in self.kinds else None

    def may_hold(self, value: object) -> bool:
        return value is not None

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        styles: dict[str, Sequence[object]] = {"values": [*map(frozen, literals(text))], "lines": lines}
        read = {
            style: [self.read(value, arguments, "") for value in found] for style, found in styles.items()
        }
        return {style: [*filter(None, solutions)] for style, solutions in read.items()}


def _hashable(value: object) -> object:
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return (frozenset if isinstance(value, Unordered) else tuple)(map(_hashable, value))
    return value


def _plain(value: Any) -> object:
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return {*value} if isinstance(value, frozenset) else value


class Reference(Exercise):
    words = ""
    deepest = 950

    def __init__(self, text: str, path: str) -> None:
        scope: dict[str, Any] = {"__name__": "reference", "__file__": path}
        self.path, self.name = path, Path(path).name
        self._attempt("", lambda: exec(compile(text, path, "exec", dont_inherit=True), scope))
        function = self._public_function(scope)
        self.arguments = self._inputs(scope)
        self.answers = [
            self._attempt(f" on {shown(given)}", lambda given=given: _whole(function(*copy.deepcopy(given))))
            for given in self.arguments
        ]
        names = [*inspect.signature(function).parameters, *["argument"] * len(self.arguments[0])]
        self.parameters = tuple(
            Given(n, type(value)) for n, value in zip(names, self.arguments[-1], strict=False)
        )
        self.is_ordered = bool(scope.get("ORDERED"))
        self.shapes = (_shape(self.answers),)
        self.notation = Values([value for answer in self.answers for value in self._values(answer)])
        self.probed = range(min(6, len(self.arguments)))

    def _attempt(self, when: str, work: Any) -> Any:
        try:
            with redirect_stdout(io.StringIO()):
                return work()
        except (Exception, SystemExit) as error:
            raise UsageError(
                f"the reference {self.path} fails{when}: {type(error).__name__}: {error}"
            ) from None

    def _public_function(self, scope: dict[str, Any]) -> Any:
        functions = {name: inspect.unwrap(value) for name, value in scope.items() if callable(value)}
        own = [name for name, f in functions.items() if inspect.isfunction(f) and f.__globals__ is scope]
        public = [name for name in own if not name.startswith("_")]
        if len(public) != 1:
            has = f"{listed(public)}; start the helpers' names with _" if public else "none"
            raise UsageError(f"the reference {self.path} needs one public function, and has {has}")
        return scope[public[0]]

    def _inputs(self, scope: dict[str, Any]) -> list[Arguments]:
        inputs = scope.get("INPUTS")
        is_list = isinstance(inputs, list | tuple) and all(isinstance(given, tuple) for given in inputs)
        if not (inputs and is_list and len({*map(len, inputs)}) == 1):
            raise UsageError(
                f"the reference {self.path} needs INPUTS, a list of like tuples, such as [(1,), (2,)]"
            )
        return list(inputs)

    def _values(self, answer: Any) -> Sequence[object]:
        return [] if answer is None else answer if self.shapes == (Shape.MANY,) else [answer]

    def _answer(self, arguments: Arguments) -> Any:
        pairs = zip(self.arguments, self.answers, strict=True)
        return next(
            answer for given, answer in pairs if all(a is b for a, b in zip(given, arguments, strict=True))
        )

    def inputs(self) -> list[Arguments]:
        return self.arguments

    def solve(self, *arguments: object) -> list[Solution]:
        values = self._values(self._answer(arguments)) if self.shapes[0] > Shape.COUNT else []
        return [(_hashable(value),) for value in values]

    def count(self, case: Case) -> int:
        return len(case.solutions) if self.shapes[0] > Shape.COUNT else int(self._answer(case.arguments))

    def size(self, case: Case) -> int:
        first = case.arguments[0] if case.arguments else 0
        return first if type(first) is int else len(first) if isinstance(first, Collection) else 0

    def steps(self, case: Case) -> int:
        return 100_000 + 1000 * min(case.count, 2000)

    def show(self, solution: Solution) -> str:
        return shown(_plain(solution[0]), 100) if solution else "nothing"

    def wanted(self, case: Case) -> str:
        return self.show(case.solutions[0])

    def flaw(self, solution: Solution, case: Case) -> Flaw:
        return Flaw("the reference does not give it", breaks_rule=True)

    def partial(self, value: object, case: Case) -> Solution | None:
        return None


def _whole(answer: object) -> object:
    return frozen(list(answer) if isinstance(answer, Iterator) else answer, objects=2, room=MOST_ITEMS)


def _shape(answers: Sequence[object]) -> Shape:
    if all(type(answer) is bool for answer in answers):
        return Shape.EXISTS
    if all(type(answer) is int and answer >= 0 for answer in answers):
        return Shape.COUNT
    return Shape.MANY if all(isinstance(answer, list) for answer in answers) else Shape.ONE
