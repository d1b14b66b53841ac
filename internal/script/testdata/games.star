# Games of several steps, with repeating states, decisions and parameters.
# docs/internals/scripts.md describes the format.

# A game that may never end.
def start(p): return 0
def step(p, state):
    if state == 0 and roll(chance(1, 3)): return finish(x = 1)
    return 1
## exact x 1:1/3
## never_ends 2/3
---
# Waiting has the same value as betting, but only betting ends the game.
def start(p): return 0
def step(p, state):
    if choose(["wait", "bet"], maximize = "x") == "wait": return state
    return finish(x = roll(chance(1, 2)))
## exact x 0:1/2 1:1/2
## trials x 1 0 0 1 0 1 0 0 0 1 1 1
---
# A player can stall, and the metric has both signs, so value iteration alone overestimates the start.
def start(p): return 0
def step(p, state):
    if state == 0 and choose(["wait", "bet"], maximize = "x") == "wait": return 0
    if state == 0: return 1 if roll(chance(1, 2)) else finish(x = 10)
    if state < 4: return state + 1 if roll(chance(1, 2)) else 1
    return 0 if roll(chance(1, 2)) else finish(x = -12)
## exact x -12:1/3 10:2/3
## trials x -12 10 10 -12 10 -12 10 10 10 -12 -12 -12
---
# Gambler's ruin, with a parameter of each type.
params = {"coins": integer(1, 1, 9), "edge": number(0.5, 0, 1), "goal": choice(3, [3, 5])}
def start(p): return p.coins
def step(p, coins):
    if coins in (0, p.goal): return finish(win = coins > 0)
    return coins + 1 if roll(chance(p.edge)) else coins - 1
## set coins=2 edge=0.6 goal=5
## exact win 0:76/211 1:135/211
## trials win 0 1 0 0 0 1 0 1 0 1 1 1
---
# Drawing until the first ace, with a deck in the state and two metrics.
def start(p): return struct(cards = deck({"ace": 2, "other": 3}), draws = 1)
def step(p, state):
    card, rest = draw(state.cards)
    if card == "ace": return finish(draws = state.draws, at_once = state.draws == 1)
    return struct(cards = rest, draws = state.draws + 1)
## exact at_once 0:3/5 1:2/5
## exact draws 1:2/5 2:3/10 3:1/5 4:1/10
## trials at_once 0 1 1 0 1 0 1 1 1 0 0 0
## trials draws 2 1 1 2 1 3 1 1 1 4 2 2
---
# Two players, who may each reroll once.
def start(p): return roll(die(4))
def step(p, first):
    if choose(["keep", "reroll"], maximize = "lead") == "reroll": first = roll(die(4))
    second = roll(die(4))
    if choose(["keep", "reroll"], minimize = "lead") == "reroll": second = roll(die(4))
    return finish(lead = first - second)
## exact lead -3:3/64 -2:3/32 -1:13/64 0:5/16 1:13/64 2:3/32 3:3/64
## trials lead 2 -2 -1 3 -3 1 -2 -2 3 1 0 3
