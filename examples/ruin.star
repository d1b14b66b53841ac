# Gambler's ruin: bet one coin at a time, until the goal or nothing is left.
params = {
    "coins": integer(10, 1, 100000),
    "goal": integer(20, 2, 100000),
    "edge": number(0.49, 0, 1, help = "the chance of winning a bet"),
}

def start(p):
    return p.coins

def step(p, coins):
    if coins == 0 or coins >= p.goal:
        return finish(win = coins > 0)
    return coins + 1 if roll(chance(p.edge)) else coins - 1
