# Take a whole heap of 1 or 2, or cut a heap in three.
heaps = 1

def moves(n):
    cuts = [parts(a, b, n - a - b) for a in range(1, n) for b in range(1, n - a)]
    return cuts + [parts()] if n in (1, 2) else cuts
