# Take from the first heap, and drop it once it is empty.
heaps = "any"

def moves(row):
    if not row:
        return []
    return [(left,) + row[1:] for left in range(1, row[0])] + [row[1:]]
