# Lasker's nim: take any amount, or split the heap into two independent heaps.
def moves(n):
    return list(range(n)) + [parts(a, n - a) for a in range(1, n // 2 + 1)]
