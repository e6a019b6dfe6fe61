"""Runs the program on one input, in a fresh namespace, and keeps all that might be its answer."""

import __future__

import ast
import gc
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from types import CodeType
from typing import Any

from turnback.debug.exercises.base import Case
from turnback.debug.program.console import Console, Inert
from turnback.debug.program.entries import Entry, Supply
from turnback.debug.program.meter import Meter, OutOfSteps, instrument
from turnback.debug.program.source import Definition, Patch, Source, is_preamble, last_line
from turnback.debug.values import MOST_ITEMS, frozen, variables


@dataclass(frozen=True)
class Crash:
    type: type[BaseException]
    text: str
    lines: tuple[int, ...]
    """The file's lines on the stack, outermost first."""
    is_deliberate: bool = False
    """Whether the program's own `raise` or `assert` did it."""

    @property
    def line(self) -> int | None:
        return self.lines[-1] if self.lines else None

    @property
    def is_ours(self) -> bool:
        """Whether it comes of a module that was replaced."""
        return Inert.__name__ in self.text

    def __str__(self) -> str:
        return self.type.__name__ + f" ({self.text})" * bool(self.text)


@dataclass(eq=False)
class Run:
    case: Case
    meter: Meter
    crash: Crash | None = None
    printed: str = ""
    is_starved: bool = False
    """Whether it asked for more than was typed."""
    result: object = None
    scope: dict[str, Any] = field(default_factory=dict)
    supplies: Sequence[Supply] = ()

    @cached_property
    def inputs(self) -> list[object]:
        """What the program was given, as it was then."""
        return [frozen(supply(self.case)) for supply in self.supplies]

    @cached_property
    def returned(self) -> object:
        return frozen(self.result, objects=2, room=MOST_ITEMS)

    @cached_property
    def kept(self) -> dict[str, object]:
        """What the arguments, the globals and the object's attributes hold at the end, by name."""
        return {} if self.crash else {name: frozen(value, objects=1) for name, value in variables(self.scope)}

    @property
    def ran_out(self) -> bool:
        return self.crash is not None and self.crash.type is OutOfSteps

    @property
    def may_be_slow(self) -> bool:
        """Whether it ran out of steps on an input that takes a sound program long, too."""
        return (
            self.ran_out
            and self.case.exercise.is_loose
            and 3 * self.case.exercise.steps(self.case) > self.meter.budget
        )

    @property
    def is_endless(self) -> bool:
        return self.crash is not None and self.crash.type in (OutOfSteps, RecursionError, MemoryError)


class Program:
    """A file, a way to run it, and perhaps a change to try on it. Raises `SyntaxError` for a bad change."""

    def __init__(
        self, source: Source, entry: Entry, patches: Sequence[Patch] = (), hooks: Mapping[str, object] = {}
    ) -> None:
        self.source, self.entry, self.hooks = source, entry, hooks
        skipped = _own_searches(source) if entry.function else []
        own = [
            p for p in _adapted(source, entry) if not any(start <= p.start < end for start, end, _ in skipped)
        ]
        self.text = source.patched([*skipped, *own, *patches])
        self.code = _compiled(self.text, source.path, bool(entry.function))

    def run(self, case: Case, meter: Meter, tracer: Callable[..., Any] | None = None) -> Run:
        run, entry = Run(case, meter), self.entry
        console = Console(entry.typed(case) if entry.typed else "")
        values: dict[Supply, object] = {}

        def given(supply: Supply) -> object:
            """A global and an argument that stand for the same input are one object."""
            return values[supply] if supply in values else values.setdefault(supply, supply(case))

        started: set[str] = set()

        def once(search: Callable[..., object]) -> object:
            if (name := getattr(search, "__qualname__", "")) in started:
                raise SystemExit
            started.add(name)
            return search

        scope: dict[str, Any] = {"__name__": "__main__", "__file__": self.source.path, **self.hooks}
        scope.update(__step__=meter.step, __called__=meter.called)
        scope.update(__given__=lambda k: given(entry.literals[k][1]), __once__=once)
        earlier_tracer = sys.gettrace()
        with console.attached(self.source.path, case.exercise.deepest, meter) as scope["__builtins__"]:
            try:
                sys.settrace(tracer)
                exec(self.code, scope)
                if entry.function:
                    console.seek(console.truncate(0))
                    console.enters = 0
                    run.result = self._call(scope, given)
            except SystemExit:
                pass
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                run.crash = self._crash(error)
            finally:
                sys.settrace(earlier_tracer)
        run.scope = {name: value for name, value in scope.items() if name in self.source.words}
        run.scope.update({f"input {number}": value for number, value in enumerate(values.values(), 1)})
        run.supplies = [*values]
        run.printed, run.is_starved = "" if console.closed else console.getvalue(), console.enters > 0
        if run.crash and run.crash.is_deliberate and not case.count:  # A way to say that there is none.
            run.crash, run.scope = None, {}
        if run.is_endless and not tracer:
            run.scope = {}
            scope.clear()
            values.clear()
            if meter.is_heavy:  # It may have filled the memory with a few vast lists, which go unnoticed.
                gc.collect()
        return run

    def _call(self, scope: dict[str, Any], given: Callable[[Supply], object]) -> object:
        function = self.entry.function
        assert function
        arguments = [*map(given, self.entry.arguments)]
        if function.owner is None:
            result = scope[function.name](*arguments)
        else:
            instance = scope["self"] = scope[function.owner](*map(given, self.entry.constructor))
            result = None if function.name == "__init__" else getattr(instance, function.name)(*arguments)
        return [*islice(result, MOST_ITEMS)] if isinstance(result, Iterator) else result

    def _crash(self, error: BaseException) -> Crash:
        frames = traceback.walk_tb(error.__traceback__)
        lines = tuple(line for frame, line in frames if frame.f_code.co_filename == self.source.path and line)
        statement = self.text.split("\n")[lines[-1] - 1] if lines else ""
        is_deliberate = isinstance(error, Exception) and re.match(
            r"\s*(if .*: *)?(raise|assert)\b", statement
        )
        text = (
            ""
            if isinstance(error, RecursionError)
            else traceback.format_exception_only(type(error), error.with_traceback(None))[-1]
        )
        return Crash(type(error), text.partition(": ")[2].strip()[:200], lines, bool(is_deliberate))


def _adapted(source: Source, entry: Entry) -> Iterator[Patch]:
    """Puts our input in place of the file's own, and leaves out what would blur the answer. No line moves."""
    for number, (node, _) in enumerate(entry.literals):
        code = f"__given__({number}{chr(10) * (last_line(node) - node.lineno)})"
        match source.parents[node]:
            case ast.For() if entry.once:
                code = f"[{code}]"
            case ast.While(test=ast.Compare(left=ast.Name(id=counter))):
                code = f"({counter} := {code})"
        yield source.replacing(node, code)
    for start, _ in map(source.span, source.traces if entry.is_quiet else ()):
        yield Patch(start, start, "None and ")
    for node in entry.once:
        start, end = source.span(node)
        before, after = ("[*(", ")][:1]") if isinstance(source.parents[node], ast.For) else ("__once__(", ")")
        yield from (Patch(start, start, before), Patch(end, end, after))


@lru_cache(maxsize=8)
def _compiled(text: str, path: str, is_lenient: bool) -> CodeType:
    """Annotations are never evaluated. A lenient top level goes on after a statement that fails."""
    tree = ast.parse(text, path)
    instrument(tree.body, text.split("\n"))
    if is_lenient:
        tree.body = [*_lenient(tree.body)]
    code: CodeType = compile(tree, path, "exec", __future__.annotations.compiler_flag, dont_inherit=True)
    return code


def _lenient(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, Definition | ast.ClassDef) or is_preamble(statement):
            yield statement
        elif _is_main(statement):
            yield from _lenient(getattr(statement, "body", []))
        else:
            place: Any = {
                name: getattr(statement, name)
                for name in ("lineno", "col_offset", "end_lineno", "end_col_offset")
            }
            errors: list[ast.expr] = [
                ast.Name(name, ast.Load(), **place) for name in ("Exception", "SystemExit")
            ]
            handler = ast.ExceptHandler(
                ast.Tuple(errors, ast.Load(), **place), None, [ast.Pass(**place)], **place
            )
            yield ast.Try([statement], [handler], [], [], **place)


def _is_main(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
            return True
    return False


@lru_cache(maxsize=8)
def _own_searches(source: Source) -> list[Patch]:
    """Blanks out the top level's own searches, its printing and its menus, and leaves what sets things up."""
    searches = set(source.calls(None, source.searches))

    def patches(body: list[ast.stmt]) -> Iterator[Patch]:
        for statement in body:
            if _is_main(statement):
                yield from patches(getattr(statement, "body", []))
            elif not isinstance(statement, Definition | ast.ClassDef):
                is_display = isinstance(statement, ast.Expr) and re.search(
                    r"print\(|main\(", source.text_of(statement)
                )
                if is_display or isinstance(statement, ast.While) or searches & {*ast.walk(statement)}:
                    yield source.without(statement)

    return [*patches(source.tree.body)]
