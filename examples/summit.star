# Summit: two climbers take turns, and the first to reach the top wins.
params = {
    "height": integer(12, 5, 60, help = "the metres to the top"),
    "head_start": integer(0, 0, 4, help = "the metres at which the second climber starts"),
}
MOVES = {"climb": die([1, 2, 3]), "leap": die([0, 0, 0, 7]), "crawl": die([0, 1])}

def start(p):
    return struct(heights = (0, p.head_start), turn = 0)

def step(p, s):
    me = s.turn
    move = choose(["climb", "leap", "crawl"], player = me)
    height = s.heights[me] + roll(MOVES[move])
    if height >= p.height:
        return finish(scores = (me == 0, me == 1))
    heights = (height, s.heights[1]) if me == 0 else (s.heights[0], height)
    return struct(heights = heights, turn = 1 - me)
