# Add one of some amounts, or triple. Whoever reaches the target wins.
TARGET = param("TARGET", 67)
ADD = param("ADD", [1, 4])

def moves(n):
    if n >= TARGET:
        return []
    return [n + amount for amount in ADD] + [3 * n]
