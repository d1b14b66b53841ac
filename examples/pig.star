# Pig: roll to build up a turn's points, and hold to bank them before a 1 takes them.
params = {"goal": integer(100, 2, 150)}

D6 = die(6)

def start(p):
    return (0, 0, 0, True)

# "mine" is the score of the player to move, and "first" says whether that is the first player.
def step(p, state):
    mine, theirs, points, first = state
    if first:
        move = choose(("roll", "hold"), maximize = "win")
    else:
        move = choose(("roll", "hold"), minimize = "win")
    if move == "hold":
        return (theirs, mine + points, 0, not first)
    face = roll(D6)
    if face == 1:
        return (theirs, mine, 0, not first)
    if mine + points + face >= p.goal:
        return finish(win = first)
    return (mine, theirs, points + face, first)
