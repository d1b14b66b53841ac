# A battle in Risk, fought to the last army.
params = {
    "attackers": integer(10, 1, 200, help = "armies that attack, besides the one that stays at home"),
    "defenders": integer(10, 1, 200),
}

def losses(ours, theirs):
    pairs = zip(ours, theirs)  # compare the dice from highest to lowest; the defender wins a tie
    killed = len([1 for a, d in pairs if a > d])
    return (len(pairs) - killed, killed)

ROUND = {(a, d): apply(losses, pool(a, die(6)), pool(d, die(6))) for a in (1, 2, 3) for d in (1, 2)}

def start(p):
    return (p.attackers, p.defenders)

def step(p, state):
    a, d = state
    if a == 0 or d == 0:
        return finish(win = d == 0, survivors = a)
    lost, killed = roll(ROUND[min(a, 3), min(d, 2)])
    return (a - lost, d - killed)
