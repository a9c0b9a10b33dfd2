# Take up to K times the last take. The opening may not take everything.
K = param("K", 2)

def start(chips):
    return (chips, chips - 1)

def moves(position):
    chips, limit = position
    return [(chips - t, K * t) for t in range(1, min(chips, limit) + 1)]
