"""Words of brackets, of any one kind."""

import re

from turnback.debug.notations.base import Arguments, Notation, Solution


class Brackets(Notation):
    conventions = ("()", "{}", "[]", "<>")

    def read(self, value: object, arguments: Arguments, convention: str) -> Solution | None:
        if isinstance(value, list | tuple) and all(type(item) is str and len(item) <= 1 for item in value):
            value = "".join(value)
        if not isinstance(value, str) or value.strip(convention + " "):
            return None
        return value.translate(str.maketrans(convention, "()", " "))

    def printed(self, text: str, arguments: Arguments) -> dict[str, list[Solution]]:
        pairs = (pair for pair in self.conventions if pair[0] in text or pair[1] in text)
        return {pair: _words(pair, text, 2 * arguments[0]) for pair in pairs}


def _words(pair: str, text: str, length: int) -> list[Solution]:
    bracket = f"[{re.escape(pair)}]"
    words: list[Solution] = []
    for line in text.splitlines():
        # Quoted words first: the brackets of a printed tuple are no word.
        found = re.findall(f"['\"]({bracket}+)['\"]", line)
        found = found or [word for word in re.split(r"[\s,;:|.]+", line) if re.fullmatch(f"{bracket}+", word)]
        is_spelled_out = found and all(len(word) == 1 for word in found)
        if is_spelled_out and len(found) % length == 0:
            found = re.findall(f".{{{length}}}", "".join(found))
        elif is_spelled_out:
            found = ["".join(found)]
        words += (word.translate(str.maketrans(pair, "()")) for word in found)
    return words
