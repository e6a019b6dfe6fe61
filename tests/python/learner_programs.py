"""The programs that the debugger is tried on. All are model-written, with model-labelled mistakes.

`learners/` and `programs/` hold whole files.
In `styles/`, each `=== name` is followed by a correct program and then by
its variants, `--- KIND [VARIABLE [N]] | old | new`. There `\\n` is a line break and `¦` a vertical bar.
"""

import csv
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent


@dataclass
class Sample:
    name: str
    problem: str
    text: str
    kind: str = "correct"
    variable: str = "-"
    smallest_n: str = "-"
    entry: str | None = None


def whole_files():
    with open(HERE / "learners/expected.tsv") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            name = row.pop("file")
            yield Sample(name, text=(HERE / "learners" / name).read_text(), **row)


def programs():
    """Rows with a `file`, its `problem`, and the `kinds` and `lines` of which any is right."""
    with open(HERE / "programs/expected.tsv") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def program(name):
    return (HERE / "programs" / f"{name}.py").read_text()


def styles():
    for path in sorted((HERE / "styles").glob("*.txt")):
        for section in path.read_text(encoding="utf-8").split("=== ")[1:]:
            head, *variants = section.split("\n--- ")
            title, text = head.split("\n", 1)
            name, text = f"{path.stem}: {title}", text + "\n"
            kind = variants.pop(0).split()[1] if variants and variants[0].startswith("itself") else "correct"
            yield Sample(name, path.stem, text, kind)
            for number, variant in enumerate(variants, 1):
                expected, old, new = variant.rstrip("\n").split(" | ")
                old, new = (part.replace("\\n", "\n").replace("¦", "|") for part in (old, new))
                assert old in text, (name, old)
                padding = " " * old.endswith(" ")
                yield Sample(
                    f"{name} {number}", path.stem, text.replace(old, new + padding), *expected.split()
                )
