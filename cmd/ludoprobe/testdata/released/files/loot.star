# Opening chests until a rare item drops. A pity timer makes sure that it does.
params = {
    "drop": number(0.02, 0.001, 0.2, help = "the chance in each chest"),
    "pity": integer(80, 1, 500, help = "the chest that always has it"),
}

def start(p):
    return 1  # the chest that is about to be opened

def step(p, chest):
    if roll(chance(p.drop)):
        return finish(chests = chest, pitied = False)
    if chest == p.pity:
        return finish(chests = chest, pitied = True)
    return chest + 1
