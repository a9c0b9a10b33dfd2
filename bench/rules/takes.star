# Take any amount in a set.
S = param("S", [1, 3, 4])

def moves(n):
    return [n - take for take in S if take <= n]
