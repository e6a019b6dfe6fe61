def subsets(items: list[int]) -> list[list[int]]:
    found: list[list[int]] = []
    chosen: list[int] = []

    def extend(start: int) -> None:
        found.append(chosen)
        for index in range(start, len(items)):
            chosen.append(items[index])
            extend(index + 1)
            chosen.pop()

    extend(0)
    return found
