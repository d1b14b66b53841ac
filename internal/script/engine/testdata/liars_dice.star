# Liar's dice with one die each. The highest face is wild.
params = {"sides": integer(6, 2, 6)}

def start(p):
    return ((roll(die(p.sides)), roll(die(p.sides))), ())

# Bids are numbered from 0 in rising order: one 1, one 2, and so on up to two 6s.
def step(p, state):
    faces, bids = state
    me = len(bids) % 2
    options = list(range(bids[-1] + 1, 2 * p.sides)) + ["liar"] if bids else range(2 * p.sides)
    bid = choose(options, player = me, sees = (faces[me], bids))
    if bid != "liar":
        return (faces, bids + (bid,))
    count, face = bids[-1] // p.sides + 1, bids[-1] % p.sides + 1
    is_true = len([f for f in faces if f in (face, p.sides)]) >= count
    won = -1 if is_true == (me == 0) else 1
    return finish(scores = (won, -won))
