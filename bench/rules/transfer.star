# Take 2i from one pile and put i on the other (AtCoder ARC072 D).
heaps = 2

def moves(position):
    x, y = position
    return ([(x - 2 * i, y + i) for i in range(1, x // 2 + 1)] +
            [(x + i, y - 2 * i) for i in range(1, y // 2 + 1)])
