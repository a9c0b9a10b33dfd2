heaps = 3

def moves(p):
    return [p[:i] + (k,) + p[i + 1:] for i in range(3) for k in range(p[i])]
