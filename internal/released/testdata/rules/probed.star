# There is no `heaps`, so Takeaway must find that moves wants three.
def moves(position):
    a, b, c = position
    options = set()
    while a > 0:
        a -= 1
        options.add((a, b, c))
    return options | set([(position[0], b - t, c - t) for t in range(1, min(b, c) + 1)])
