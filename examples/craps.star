# The pass line bet in craps.
THROW = dice("2d6")

def start(p):
    total = roll(THROW)
    if total in (7, 11):
        return finish(win = True)
    if total in (2, 3, 12):
        return finish(win = False)
    return total  # this total becomes the point

def step(p, point):
    total = roll(THROW)
    if total in (point, 7):
        return finish(win = total == point)
    return point  # throw again; a game may return to the same state
