"""For those who set puzzles and build data sets: generate, minimize, canonical forms and booklets."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, overload

from turnback import _native
from turnback._arguments import drain, limits, optional, seed_or_random, whole
from turnback.sudoku._grid import Box, Grid, Puzzle, checked_box, native
from turnback.sudoku._many import natives
from turnback.sudoku._variant import AnyPuzzle, Variant, any_native
from turnback.sudoku.rules import Rule, _checked

Level = Literal["easy", "medium", "tricky", "hard", "expert"]
Symmetry = Literal["none", "rotational", "mirror", "diagonal"]


class _Recipe(NamedTuple):
    size: Box
    symmetry: str
    level: str | None
    rating: tuple[float, ...] | None
    clues: tuple[int, int] | None
    pattern: _native.Grid | None
    names: list[str]
    rules: Any


def _ends(clues: int | tuple[int, int] | range) -> tuple[int, int]:
    if isinstance(clues, range):
        if clues.step != 1:
            raise ValueError("a range of clues must have a step of 1")
        clues = (clues.start, clues.stop - 1)
    fewest, most = clues if isinstance(clues, tuple | list) else (clues, clues)
    return whole("clues", fewest), whole("clues", most)


@overload
def generate(
    count: int | None = 1,
    *,
    seed: int | None = None,
    level: Level | None = None,
    rating: tuple[float, float] | None = None,
    clues: int | tuple[int, int] | range | None = None,
    pattern: Puzzle | None = None,
    symmetry: Symmetry = "none",
    box: Box | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Iterator[Grid]: ...
@overload
def generate(
    count: int | None = 1, *, rules: Rule | str | Iterable[Rule | str], **others: Any
) -> Iterator[Variant]: ...
def generate(  # type: ignore[misc]
    count: int | None = 1,
    *,
    rules: Rule | str | Iterable[Rule | str] | None = None,
    seed: int | None = None,
    level: Level | None = None,
    rating: tuple[float, float] | None = None,
    clues: int | tuple[int, int] | range | None = None,
    pattern: Puzzle | None = None,
    symmetry: Symmetry = "none",
    box: Box | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Iterator[Grid | Variant]:
    """`count` different puzzles with one solution each, lazily; with None, as many as are taken.

    A pair for `rating` or `clues` includes both ends. `pattern` has a clue, or as text an x, wherever the
    puzzles are to have one. With `rules`, such as "killer,diagonal" or some from `sudoku.rules`, each is a
    `Variant`. A seed gives the same puzzles as the command's `--seed`.
    """
    if level is not None and rating is not None:
        raise ValueError("give a level or a rating, not both")
    bounds, size = limits(optional("count", count), None, timeout, threads), checked_box(box)
    cells = None
    if pattern is not None:
        cells = _native.read_pattern(pattern, size) if isinstance(pattern, str) else native(pattern, size)
    listed = [rules] if isinstance(rules, Rule | str) else list(rules or ())
    recipe = _Recipe(
        size or (3, 3),
        symmetry,
        level,
        None if rating is None else tuple(rating),
        None if clues is None else _ends(clues),
        cells,
        [rule for rule in listed if isinstance(rule, str)],
        _checked(tuple(rule for rule in listed if not isinstance(rule, str))),
    )
    made = drain(_native.generate(recipe, seed_or_random(seed), bounds))
    if listed:
        return map(Variant._of, made)
    return map(Grid._of, made) if rules is None else (Variant(Grid._of(grid)) for grid in made)


def minimize(
    puzzle: Puzzle, *, symmetry: Symmetry = "none", seed: int | None = None, timeout: float | None = None
) -> Grid:
    """The puzzle with clues taken out until each one left is needed. It must have one solution.

    With a symmetry, which its clues must have, a clue goes only together with its image.
    """
    return Grid._of(_native.minimize(native(puzzle), symmetry, seed_or_random(seed), limits(timeout=timeout)))


def canonical(puzzle: Puzzle) -> Grid:
    """The least 9x9 that relabelling digits, permuting lines, bands and stacks, and transposing give."""
    return Grid._of(_native.canonical(native(puzzle)))


def booklet(
    puzzles: Iterable[AnyPuzzle],
    *,
    title: str = "Sudoku",
    paper: Literal["a4", "letter"] = "a4",
    per_page: Literal[1, 2, 4, 6] | None = None,
    solutions: bool = True,
) -> bytes:
    """A PDF file of up to 10,000 numbered puzzles with their levels, and the solutions at the back.

    A variant's rules are drawn on it and stated under it. One that cannot be drawn raises `ValueError`.
    """
    # One more than the most that fit, so that an endless supply is refused.
    some = [puzzles] if isinstance(puzzles, str | Grid | Variant) else itertools.islice(puzzles, 10_001)
    variants = natives(some, any_native)
    return _native.booklet(variants, title, paper, optional("per_page", per_page), bool(solutions))
