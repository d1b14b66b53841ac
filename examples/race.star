# A race for 2 to 6 players, who pick a steady die or a wild one on each turn.
params = {
    "players": integer(3, 2, 6),
    "length": integer(12, 2, 200, help = "the squares from the start to the finish"),
}
DICE = {"steady": die([2, 2, 3]), "wild": die([1, 1, 1, 1, 6])}

def start(p):
    return struct(places = (0,) * p.players, turn = 0)

def step(p, s):
    me = s.turn
    place = s.places[me] + roll(DICE[choose(["steady", "wild"], player = me)])
    if place >= p.length:
        return finish(scores = [player == me for player in range(p.players)])
    return struct(places = s.places[:me] + (place,) + s.places[me + 1:], turn = (me + 1) % p.players)

bots = {
    "cautious": lambda p, s, options: "steady",
    "chaser": lambda p, s, options: "wild" if max(s.places) > s.places[s.turn] + 3 else "steady",
}

def show(p, s, player):
    return "\n".join([
        "Seat {}: {}o{}|".format(seat, "." * place, "." * (p.length - place - 1))
        for seat, place in enumerate(s.places)
    ])
