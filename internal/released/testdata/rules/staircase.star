# Staircase nim: move any coins one step down. The lowest step comes first.
heaps = "any"

def moves(steps):
    result = []
    for i, coins in enumerate(steps):
        for moved in range(1, coins + 1):
            after = list(steps)
            after[i] -= moved
            if i > 0:
                after[i - 1] += moved
            result.append(tuple(after))
    return result
