# Kuhn poker: each player gets one of three cards, and there is one round of betting.
CARDS = ["jack", "queen", "king"]

def start(p):
    first, rest = draw(deck(CARDS))
    second, _ = draw(rest)
    return struct(cards = (first, second), moves = ())

def step(p, s):
    me = len(s.moves) % 2
    if "fold" in s.moves:
        return finish(scores = (1, -1) if me == 0 else (-1, 1))
    if "call" in s.moves or s.moves == ("check", "check"):
        stake = 2 if "call" in s.moves else 1
        won = stake if CARDS.index(s.cards[0]) > CARDS.index(s.cards[1]) else -stake
        return finish(scores = (won, -won))
    options = ["fold", "call"] if "bet" in s.moves else ["check", "bet"]
    return s + struct(moves = s.moves + (choose(options, player = me, sees = (s.cards[me], s.moves)),))

# A search bot does not know the other player's card, so it guesses one.
def redeal(p, s, player):
    mine = s.cards[player]
    other = roll(die([card for card in CARDS if card != mine]))
    return s + struct(cards = (mine, other) if player == 0 else (other, mine))

def show(p, s, player):
    return "You hold the {}. Betting so far: {}.".format(s.cards[player], ", ".join(s.moves) or "none")
