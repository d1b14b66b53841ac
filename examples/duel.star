# Two units trade blows until one falls. Give it --table units=examples/units.csv.
UNITS = {unit.name: unit for unit in tables["units"]}
NAMES = UNITS.keys()

params = {"left": choice(NAMES[0], NAMES), "right": choice(NAMES[-1], NAMES)}

def blow(attacker, defender):
    def hurt(hits, damage):
        return max(damage - defender.armour, 0) if hits else 0

    return apply(hurt, chance(attacker.accuracy), dice(attacker.damage))

BLOWS = {(a, d): blow(UNITS[a], UNITS[d]) for a in UNITS for d in UNITS}

def start(p):
    return struct(left = UNITS[p.left].hit_points, right = UNITS[p.right].hit_points)

# Both units strike at once. If both die, the duel counts as half a win.
def step(p, health):
    left = health.left - roll(BLOWS[p.right, p.left])
    right = health.right - roll(BLOWS[p.left, p.right])
    if left <= 0 and right <= 0:
        return finish(win = 0.5)
    if left <= 0 or right <= 0:
        return finish(win = right <= 0)
    return struct(left = left, right = right)
