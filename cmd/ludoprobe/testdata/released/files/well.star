# Rock, paper, scissors and well. A draw counts as half a win.
BEATS = {
    "rock": ["scissors"],
    "paper": ["rock", "well"],
    "scissors": ["paper"],
    "well": ["rock", "scissors"],
}

params = {"left": choice("rock", BEATS), "right": choice("rock", BEATS)}

def start(p):
    return (p.left, p.right)

def step(p, state):
    left, right = state
    if left == right:
        return finish(win = 0.5)
    return finish(win = right in BEATS[left])
