# A take is two less than a prime. The test is by trial division, as a newcomer would write it.
def prime(number):
    divisor = 2
    while divisor * divisor <= number:
        if number % divisor == 0:
            return False
        divisor += 1
    return number > 1

def moves(heap):
    return [heap - take for take in range(1, heap + 1) if prime(take + 2)]
