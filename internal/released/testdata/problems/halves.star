# Take at most half of a heap.
def moves(n):
    return [n - t for t in range(1, n // 2 + 1)]
