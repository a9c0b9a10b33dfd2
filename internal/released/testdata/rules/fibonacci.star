# Fibonacci Nim. A position is (chips, the most that may be taken).
K = 2

# A heap typed on its own is an opening, which may not take everything.
def start(chips):
    return (chips, chips - 1)

def moves(position):
    chips, limit = position

    # Capping the limit at the heap lets positions that play alike be one.
    return [(chips - t, min(K * t, chips - t)) for t in range(1, min(chips, limit) + 1)]
