# Steps with many paths, and games that are too large.
# docs/internals/scripts.md describes the format.

# This step has 6^30 paths, but few different futures.
def start(p): return 0
def step(p, state):
    hits = 0
    for attack in range(30):
        face = roll(die(6))
        if face > 3: hits += 1
    return finish(odd = hits % 2, all = hits == 30)
## exact odd 0:1/2 1:1/2
## exact all 0:1073741823/1073741824 1:1/1073741824
---
# Rolling again has no limit, and leads back to the same roll.
def start(p): return 0
def step(p, state):
    face = 1
    while face == 1:
        face = roll(die(3))
    return finish(x = face)
## exact x 2:1/2 3:1/2
---
# A choice after merged rolls still knows them, and sampling follows the merged graph.
def start(p): return 0
def step(p, state):
    odd = roll(die(2)) - 1
    guess = choose([0, 1], maximize = "win")
    hits = len([1 for i in range(12) if roll(die(6)) > 3])
    return finish(win = guess == odd and hits % 2 == 0)
## exact win 0:1/2 1:1/2
---
def start(p): return 0
def step(p, state):  ### one step has too many combinations
    order = [(roll(die(20)), i) for i in range(11)]
    return finish(first = max(order)[1])
## too_large
---
def start(p): return 0
def step(p, state):
    count = 0
    while roll(die(6)) < 6: count += 1  ### rolls or chooses more than the maximum of 1000 times
    return finish(count = count)
## too_large
---
# A counter that has a distant limit is not mistaken for one that has none.
def start(p): return 0
def step(p, count):
    if count == 1200 or roll(chance(1, 2)): return finish(odd = count % 2 == 1 and count < 2)
    return count + 1
## exact odd 0:3/4 1:1/4
