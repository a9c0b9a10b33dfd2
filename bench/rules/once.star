# Add to the total a number that nobody has added yet. Whoever reaches the target wins.
LARGEST = param("LARGEST", 20)
TARGET = param("TARGET", 189)

# A position is the numbers that have been used, as bits, and the total.
heaps = 2

def moves(position):
    used, total = position
    if total >= TARGET:
        return []
    result = []
    for number in range(1, LARGEST + 1):
        bit = 1 << (number - 1)
        if not used & bit:
            result.append((used | bit, total + number))
    return result
