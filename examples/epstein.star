# Epstein's game: add or remove the largest square that is at most the heap. Whoever reaches 0 wins.
loopy = True

def moves(n):
    square = isqrt(n) * isqrt(n)
    return [n - square, n + square] if n else []
