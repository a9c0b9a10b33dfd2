# At most a third of the heap may be taken, and never an amount that leaves 2 when divided by 5.
def moves(heap):
    return [heap - take for take in range(1, heap // 3 + 1) if take % 5 != 2]
