"""Repairs that undo a choice: a guard that cannot be wrong, to prove the cause, and the line to write."""

import ast
from collections.abc import Iterator, Sequence

from turnback.debug.program.recording import Recording
from turnback.debug.program.source import Function, Patch, Source, last_line
from turnback.debug.values import items_changed

OPPOSITES = {
    "append": "{0}.pop()",
    "appendleft": "{0}.popleft()",
    "add": "{0}.remove({1})",
    "remove": "{0}.add({1})",
    "discard": "{0}.add({1})",
    "insert": "{0}.pop({1})",
    "extend": "del {0}[-len({1}):]",
}


def guards(source: Source, function: Function, names: Sequence[str]) -> Iterator[list[Patch]]:
    """Restores the variables at the end of a block around the recursive calls, for each block in turn."""
    places = ", ".join(f"(lambda: {root}, {path})" for root, *path in (name.split(".") for name in names))
    sites = source.recursive_calls(function)
    chains = [list(source.around(site))[:-1] for site in sites]
    blocks = [[source.block_of(statement) for statement in chain] for chain in chains]
    # Without a block of its own, a choice is the statement or two before the call.
    lead_ins = [
        [
            block[max(0, block.index(chain[0]) - length) : block.index(chain[0]) + 1]
            for chain, (block, *_) in zip(chains, blocks, strict=True)
        ]
        for length in (1, 2)
    ]
    groups = [[chain[0] for chain in blocks], *([block] for chain in blocks for block in chain), *lead_ins]
    groups += ([block] for group in lead_ins for block in group)
    for group in dict.fromkeys(tuple(dict.fromkeys(map(tuple, group))) for group in groups):
        has_return = any(_returns(block) for block in group)
        for keeps_success in (True, False) if has_return else (False,):
            patches = []
            for block in group:
                inside = [
                    last_line(site)
                    for site in sites
                    if block[0].lineno <= site.lineno <= last_line(block[-1])
                ]
                tail = 0 if [*block] == function.node.body else 2 + max(inside) - block[0].lineno
                patches += _guarded(
                    source, block, f"with __Undo__([{places}], {keeps_success}, {tail}) as __guard__:"
                )
            yield patches


def _returns(block: Sequence[ast.stmt]) -> list[ast.Return]:
    return [node for statement in block for node in ast.walk(statement) if isinstance(node, ast.Return)]


def _guarded(source: Source, block: Sequence[ast.stmt], header: str) -> list[Patch]:
    """Moves the statements into one `with` statement."""
    block = [statement for statement in block if not isinstance(statement, ast.Global | ast.Nonlocal)]
    patches = [source.before(block[0], header)]
    for number in range(block[0].lineno, last_line(block[-1]) + 1):
        patches.append(Patch(source.start_of(number), source.start_of(number), " "))
    for node in _returns(block):
        start, end = source.span(node)
        patches += [
            Patch(start, start + len("return"), "return __guard__.leaving(("),
            Patch(end, end, "))" if node.value else "None))"),
        ]
    return patches


def written_undos(
    recording: Recording, function: Function, names: Sequence[str]
) -> Iterator[tuple[list[Patch], int | None]]:
    """Undos as the author would write them, each with the line that it replaces, if it does."""
    source = recording.source
    attributes = {name.rpartition(".")[2] for name in names}
    users = [function, *(f for f in source.functions if f in function.reach and not f.is_recursive)]
    changes = [
        (user, node)
        for user in users
        for node in user.nodes
        if isinstance(node, ast.stmt)
        and (_changed(node) & attributes or (user is not function and _changed(node) & {*user.parameters}))
    ]
    olds = [
        *dict.fromkeys(
            repr(old)
            for call in recording.calls[:20]
            for change in call.changes
            if change.name in names
            for old in items_changed(change.before, change.after)
        )
    ]
    undos = {node: [*_opposites(source, node, attributes, olds[:3])] for _, node in changes}
    for _, wrong in reversed(changes):
        for _, choice in changes:
            if choice.lineno < wrong.lineno and _changed(choice) & _changed(wrong):
                yield from (([source.replacing(wrong, code)], wrong.lineno) for code in undos[choice])
    sites = source.recursive_calls(function)
    own = [node for user, node in changes if user is function]
    for choices in [[node] for node in own] + [own] * (len(own) > 1):
        later = [site for site in sites if site.lineno >= choices[-1].lineno]
        ends = [statement for site in later for statement in [*source.around(site)][:-1]]
        for end in dict.fromkeys(ends):
            for codes in _one_of_each([undos[choice] for choice in reversed(choices)]):
                yield [source.after(end, "\n".join(codes))], None
    # Each choice has its own call, or the helper that undoes lacks a line.
    pairs = [(choice, next((site for site in sites if site.lineno >= choice.lineno), None)) for choice in own]
    patches = [
        source.after(next(source.around(site)), undos[choice][0])
        for choice, site in reversed(pairs)
        if site and undos[choice]
    ]
    yield patches, None
    for user, choice in changes:
        for other in users[1:] if user is not function else ():
            if other is not user and not other.gives_value:
                yield from (([source.after(other.node.body[-1], code)], None) for code in undos[choice])


def _one_of_each(options: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    for index in range(max(map(len, options))):
        yield [codes[min(index, len(codes) - 1)] for codes in options if codes]


def _root(node: ast.expr) -> str:
    """`cols` in `self.cols[row]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return ast.unparse(node).rpartition(".")[2]


def _changed(node: ast.stmt) -> set[str]:
    """The variables that a statement changes, or was meant to."""
    match node:
        case ast.Assign(targets=targets) | ast.Delete(targets=targets):
            return {_root(part) for target in targets for part in getattr(target, "elts", [target])}
        case ast.AugAssign(target=target) | ast.Expr(value=ast.Compare(left=target)):
            return {_root(target)}
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=target)) | ast.Attribute(value=target)):
            return {_root(target)}
    return set()


def _opposites(source: Source, node: ast.stmt, attributes: set[str], olds: Sequence[str]) -> Iterator[str]:
    """`olds` are the values that were seen to be overwritten."""
    text = source.text_of
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=holder, attr=verb), args=[item, *_])) if (
            verb in OPPOSITES
        ):
            yield OPPOSITES[verb].format(text(holder), text(item))
        case ast.AugAssign(target=target, op=operator, value=value):
            name, amount = text(target), text(value)
            codes: dict[type, list[str]] = {
                ast.Add: [
                    f"{name} -= {amount}",
                    f"{name}.pop()",
                    f"{name} = {name}[:-1]",
                    f"{name} = {name}[:-len({amount})]",
                ],
                ast.Sub: [f"{name} += {amount}"],
                ast.BitOr: [f"{name} ^= {amount}"],
                ast.BitXor: [text(node)],
            }
            yield from codes.get(type(operator), ())
        case ast.Assign(targets=[ast.Tuple(elts=parts)], value=ast.Tuple(elts=values)) if {
            *map(text, parts)
        } == {*map(text, values)}:
            yield text(node)
        case ast.Assign(targets=targets):
            parts = [part for target in targets for part in getattr(target, "elts", [target])]
            items = [text(part) for part in parts if _root(part) in attributes] or [*map(text, parts)]
            for chosen in dict.fromkeys((" = ".join(items), " = ".join(map(text, parts)))):
                yield from (f"{chosen} = {old}" for old in olds)
            yield f"del {items[0]}"
            # What was overwritten may have been saved, or compared with something that is still at hand.
            for other in ast.walk([*source.around(node)][-1]):
                match other:
                    case (
                        ast.Assign(targets=[kept], value=item) | ast.Compare(left=item, comparators=[kept])
                    ) if text(item) == items[0]:
                        yield f"{items[0]} = {text(kept)}"
