# Take one or two chips, but not what was just taken. An opening may take either.
def start(chips):
    return (chips, 0)

def moves(position):
    chips, last = position
    return [(chips - t, t) for t in (1, 2) if t <= chips and t != last]
