# A bidding game: both players pick a card at once, and the higher card takes the prize.
params = {"cards": integer(4, 2, 13, help = "each hand, and the prizes, have the cards from 1 up to this")}

def start(p):
    cards = tuple(range(1, p.cards + 1))
    prize, prizes = draw(deck(cards))
    return struct(hands = (cards, cards), prize = prize, prizes = prizes, lead = 0)

def step(p, s):
    bids = together(s.hands)
    lead = s.lead + s.prize * (int(bids[0] > bids[1]) - int(bids[0] < bids[1]))  # nobody gets a tied prize
    if not s.prizes:
        return finish(scores = (lead, -lead))
    hands = tuple([tuple([card for card in hand if card != bid]) for hand, bid in zip(s.hands, bids)])
    prize, prizes = draw(s.prizes)
    return struct(hands = hands, prize = prize, prizes = prizes, lead = lead)

bots = {"matcher": lambda p, s, options: s.prize}

def show(p, s, player):
    return "The prize is {}. Your lead is {}. The other player holds {}.".format(
        s.prize, s.lead if player == 0 else -s.lead, list(s.hands[1 - player]))
