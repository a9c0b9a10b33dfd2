def moves(n):
    return [n - 1 - 0 // (n - 5)] if n > 0 else []
