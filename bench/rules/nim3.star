# Nim on three heaps, as one position.
heaps = 3
def moves(p):
    out = []
    for i in range(3):
        for k in range(1, p[i] + 1):
            q = list(p)
            q[i] -= k
            out.append(tuple(q))
    return out
