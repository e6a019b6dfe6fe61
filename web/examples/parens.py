def parentheses(n: int) -> list[str]:
    """Every balanced word of n pairs."""
    words: list[str] = []

    def extend(word: str, opened: int, closed: int) -> None:
        if len(word) == 2 * n:
            words.append(word)
            return
        if opened < n:
            extend(word + "(", opened + 1, closed)
        if closed < n:
            extend(word + ")", opened, closed + 1)

    extend("", 0, 0)
    return words
