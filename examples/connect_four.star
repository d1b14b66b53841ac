# Connect Four: drop discs into seven columns, and be the first to have four in a line.
COLUMNS, ROWS = 7, 6

def start(p):
    return struct(columns = ((),) * COLUMNS, moves = 0, scores = None)  # each column lists its discs from the bottom

# Counts a player's discs in a row, going from a square in one direction.
def run_length(columns, x, y, dx, dy, player):
    for count in range(3):
        x, y = x + dx, y + dy
        if x < 0 or x >= COLUMNS or y < 0 or y >= len(columns[x]) or columns[x][y] != player:
            return count
    return 3

def step(p, s):
    if s.scores:
        return finish(scores = s.scores, moves = s.moves)
    me = s.moves % 2
    x = choose([x + 1 for x in range(COLUMNS) if len(s.columns[x]) < ROWS], player = me) - 1
    y = len(s.columns[x])
    scores = (0.5, 0.5) if s.moves + 1 == COLUMNS * ROWS else None
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
        if run_length(s.columns, x, y, dx, dy, me) + run_length(s.columns, x, y, -dx, -dy, me) >= 3:
            scores = (me == 0, me == 1)
    columns = s.columns[:x] + (s.columns[x] + (me,),) + s.columns[x + 1:]
    return struct(columns = columns, moves = s.moves + 1, scores = scores)  # so that show can draw the last move too

def show(p, s, player):
    lines = [" ".join(["XO"[c[y]] if y < len(c) else "." for c in s.columns]) for y in reversed(range(ROWS))]
    return "\n".join(lines + ["1 2 3 4 5 6 7", "You are " + "XO"[player] + "."])
