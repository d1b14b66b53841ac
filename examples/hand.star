# The aces in a hand that is dealt from a full deck.
params = {"cards": integer(5, 1, 52)}

DECK = deck({"ace": 4, "other": 48})

def start(p):
    return DECK

def step(p, rest):
    if len(DECK) - len(rest) == p.cards:
        aces = DECK["ace"] - rest["ace"]
        return finish(has_ace = aces > 0, aces = aces)
    card, rest = draw(rest)
    return rest
