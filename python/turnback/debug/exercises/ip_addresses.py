"""Every way to put three dots into some digits, so that they make an IPv4 address."""

import itertools
from collections.abc import Iterator, Sequence

from turnback.debug.exercises.base import Case, Exercise
from turnback.debug.notations.base import Arguments, Solution
from turnback.debug.notations.sequences import Text, Words


def _fault(part: str) -> str | None:
    if len(part) > 1 and part[0] == "0":
        return f"{part} starts with a zero"
    return f"{part} is more than 255" if int(part or 0) > 255 else None


class IpAddresses(Exercise):
    name = "ip-addresses"
    words = r"(\b|_)ips?(\b|_)|(?-i:I[Pp])|ip_?addr|\b25[56]\b"
    parameters = (Text("digits", "[0-9]{4,12}"),)
    notation = Words(lambda _: r"\d*(?:\.\d*){2,}", r"\d+(?!\d)", ".")
    noun = "address"
    judges_method = "restoreIpAddresses"
    probed = (1, 4, 13)

    def inputs(self) -> list[Arguments]:
        texts = "123 1234 0000 12345 10203 01001 255111 256111 111255 111256 101023 1921681 25525511135"
        texts += " 172162541234 255255255255 100100100100 999999999999 1234567890123"
        return [(text,) for text in texts.split()]

    def solve(self, digits: str) -> Iterator[Solution]:
        for a, b, c in itertools.combinations(range(1, len(digits)), 3):
            parts = (digits[:a], digits[a:b], digits[b:c], digits[c:])
            if not any(map(_fault, parts)):
                yield ".".join(parts)

    def partial(self, value: object, case: Case) -> Solution | None:
        text = super().partial(value, case)
        return None if text is None else str(text).strip(".")

    def leads_to(self, partial: Solution, solution: Solution) -> bool:
        return not partial or f"{solution}.".startswith(f"{partial}.")

    def next_step(self, partial: Solution, solution: Solution) -> tuple[str, Sequence[object]]:
        part = str(solution)[len(partial) :].lstrip(".").partition(".")[0]
        return f"{part} after {self.show(partial)}", [part, len(part)]

    def clash(self, partial: Solution, case: Case) -> str | None:
        return next(filter(None, map(_fault, str(partial).split("."))), None)
