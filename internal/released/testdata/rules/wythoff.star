# Wythoff's game: take from one heap, or the same amount from both.
heaps = 2

def moves(position):
    a, b = position
    return (
        [(a - t, b) for t in range(1, a + 1)] +
        [(a, b - t) for t in range(1, b + 1)] +
        [(a - t, b - t) for t in range(1, min(a, b) + 1)]
    )
