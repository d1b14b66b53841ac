# Low Tide, a trick-taking game for 2 to 4 players with hidden hands.
# The highest card of the suit that was led takes the trick, but scores only the rank of the lowest card in it.
params = {"players": integer(3, 2, 4), "hand": integer(6, 2, 6, help = "the cards that each player is dealt")}
CARDS = [suit + str(rank) for suit in ("B", "G", "R") for rank in range(1, 9)]  # blue, green and red

def rank(card):
    return int(card[1])

def deal(pile, count):
    hand = []
    for _ in range(count):
        card, pile = draw(pile)
        hand.append(card)
    return tuple(sorted(hand)), pile

def replace(items, index, item):
    return items[:index] + (item,) + items[index + 1:]

def start(p):
    pile, hands = deck(CARDS), ()
    for _ in range(p.players):
        hand, pile = deal(pile, p.hand)
        hands += (hand,)
    return struct(hands = hands, leader = 0, trick = (), played = (), points = (0,) * p.players)

def best_in(trick):
    return max([card for card in trick if card[0] == trick[0][0]])

def step(p, s):
    if not any(s.hands):
        return finish(scores = s.points)
    me = (s.leader + len(s.trick)) % p.players
    hand = s.hands[me]
    following = [card for card in hand if s.trick and card[0] == s.trick[0][0]]  # you must follow suit if you can
    card = choose(following or hand, player = me,
                  sees = struct(hand = hand, trick = s.trick, played = s.played, points = s.points))
    s += struct(hands = replace(s.hands, me, tuple([c for c in hand if c != card])), trick = s.trick + (card,))
    if len(s.trick) < p.players:
        return s
    winner = (s.leader + list(s.trick).index(best_in(s.trick))) % p.players
    points = replace(s.points, winner, s.points[winner] + min([rank(card) for card in s.trick]))
    return s + struct(leader = winner, trick = (), played = tuple(sorted(s.played + s.trick)), points = points)

# Deals the cards that a player has not seen to the other players again.
def redeal(p, s, player):
    seen = s.hands[player] + s.trick + s.played
    pile, hands = deck([card for card in CARDS if card not in seen]), s.hands
    for other in range(p.players):
        if other != player:
            hand, pile = deal(pile, len(hands[other]))
            hands = replace(hands, other, hand)
    return s + struct(hands = hands)

# Leads its highest card. Otherwise it takes the trick with a high card if it can, or spoils it with its lowest.
def rule_of_thumb(p, sees, options):
    winning = [card for card in options if best_in(sees.trick + (card,)) == card]
    return max(winning, key = rank) if winning else min(options, key = rank)

bots = {"thumb": rule_of_thumb}

def show(p, s, player):
    return "\n".join([
        "Points, from seat 0: " + " ".join([str(points) for points in s.points]),
        "Cards of earlier tricks: " + (" ".join(s.played) or "none"),
        "This trick, led by seat {}: {}".format(s.leader, " ".join(s.trick) or "no card yet"),
        "Your hand: " + (" ".join(s.hands[player]) or "empty"),
    ])
