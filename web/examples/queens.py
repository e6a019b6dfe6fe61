def count(n: int) -> int:
    """The ways to place n queens."""
    cols = [False] * n
    up, down = [False] * (2 * n), [False] * (2 * n)

    def place(row: int) -> int:
        if row == n:
            return 1
        total = 0
        for col in range(n):
            a, b = row + col, row - col + n
            if not (cols[col] or up[a] or down[b]):
                cols[col] = up[a] = down[b] = True
                total += place(row + 1)
                cols[col] = up[a] = False
        return total

    return place(0)
