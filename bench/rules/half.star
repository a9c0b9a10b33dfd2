# At most half of the heap may be taken.
def moves(heap):
    return [heap - take for take in range(1, heap // 2 + 1)]
