# After a take of 2 or 5 the rest becomes two heaps, either of which may be empty.
def moves(heap):
    return [parts(left, heap - take - left) for take in (2, 5) for left in range(heap - take + 1)]
