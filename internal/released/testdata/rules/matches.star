# Take one, two or three matches. A position is one number.
def moves(n):
    return [n - take for take in (1, 2, 3) if take <= n]
