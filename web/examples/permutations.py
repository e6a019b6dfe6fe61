def permutations(items: list[int]) -> list[list[int]]:
    found: list[list[int]] = []
    order: list[int] = []

    def extend() -> None:
        if len(order) == len(items):
            found.append(order[:])
            return
        for item in items:
            if item in order:
                break
            order.append(item)
            extend()
            order.pop()

    extend()
    return found
