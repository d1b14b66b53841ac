# The functions that Ludoprobe adds to Starlark.
# docs/internals/scripts.md describes the format.

def start(p): return 0
def step(p, state):
    return finish(x = roll([apply(lambda x: x + b, die(2)) for b in (0, 100)][0]))
## exact x 1:1/2 2:1/2
## trials x 2 1 1 2 1 2 1 1 1 2 2 2
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(apply(max, *[apply(len, pool(9, die(6)))] * 2)))
## exact x 9:1
## trials x 9 9 9 9 9 9 9 9 9 9 9 9
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(die([1, 1, 2])))
## exact x 1:2/3 2:1/3
## trials x 2 1 1 2 1 2 1 1 1 2 2 2
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(die({"hit": 3, "miss": 1, "never": 0})) == "hit")
## exact x 0:1/4 1:3/4
## trials x 0 1 1 0 1 0 1 1 1 0 1 0
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(die({1: 0.1, 2: 0.25})))  ### warning: these weights add up to 0.35
## exact x 1:2/7 2:5/7
## trials x 2 2 1 2 1 2 1 1 1 2 2 2
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(dice("2d2+1")))
## exact x 3:1/4 4:1/2 5:1/4
## trials x 5 4 3 5 3 5 3 3 3 5 4 5
---
def start(p): return 0
def step(p, state):
    return finish(x = sum([roll(chance(1, 3)), roll(chance(0.1 + 0.2))]))
## exact x 0:7/15 1:13/30 2:1/10
## trials x 1 0 0 1 0 1 0 0 1 1 1 1
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(pool(3, die(2)))[1])
## exact x 1:1/2 2:1/2
## trials x 1 1 1 1 1 2 1 1 1 2 2 1
---
def start(p): return 0
def step(p, state):
    return finish(x = sum(roll(pool(2, die({0: 1, 5: 2})))))
## exact x 0:1/9 5:4/9 10:4/9
## trials x 5 5 5 5 0 10 0 5 5 10 5 5
---
def start(p): return 0
def step(p, state):
    return finish(x = len(roll(pool(0, die(6)))))
## exact x 0:1
## trials x 0 0 0 0 0 0 0 0 0 0 0 0
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(apply(max, die(2), die(2))))
## exact x 1:1/4 2:3/4
## trials x 2 1 1 2 1 2 1 1 2 2 2 2
---
def start(p): return 0
def step(p, state):
    return finish(x = sum([roll(apply(lambda x: x * k, die(1))) for k in (1, 2)]))
## exact x 3:1
## trials x 3 3 3 3 3 3 3 3 3 3 3 3
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(die(roll(die(2)))))
## exact x 1:3/4 2:1/4
## trials x 1 1 1 1 1 2 1 1 1 2 1 1
---
def start(p): return 0
def step(p, state):
    return finish(x = draw(draw(deck([1, 1, 5]))[1])[0])
## exact x 1:2/3 5:1/3
## trials x 1 1 1 1 1 1 1 1 5 1 1 1
---
def start(p): return 0
def step(p, state):
    return finish(x = draw(deck({"a": 1, "b": 2}))[1] == deck(["b", "b"]))
## exact x 0:2/3 1:1/3
## trials x 0 1 1 0 1 0 1 1 1 0 0 0
---
def start(p): return 0
def step(p, state):
    return finish(x = "a" in draw(deck({"a": 1, "b": 2}))[1])
## exact x 0:1/3 1:2/3
## trials x 1 0 0 1 0 1 0 0 0 1 1 1
---
def start(p): return 0
def step(p, state):
    return finish(x = (struct(a = 1, b = 2) + struct(b = roll(die(2)))).b)
## exact x 1:1/2 2:1/2
## trials x 2 1 1 2 1 2 1 1 1 2 2 2
---
def start(p): return 0
def step(p, state):
    return finish(x = choose([roll(die(3)), 2], maximize = "x"))
## exact x 2:2/3 3:1/3
## trials x 3 2 2 3 2 3 2 2 2 3 3 3
---
def start(p): return 0
def step(p, state):
    return finish(x = choose(range(3), minimize = "x") - roll(die(2)))
## exact x -2:1/2 -1:1/2
## trials x -2 -1 -1 -2 -1 -2 -1 -1 -1 -2 -2 -2
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(die(10000)))
## trials x 9040 3057 1147 9761 1426 8246 2261 1183 353 8857 7380 8199
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(dice("4d6kh3")))
## trials x 16 11 9 17 9 15 10 9 7 16 14 15
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(dice("3d6!")))
## trials x 20 9 7 27 7 17 8 7 5 19 15 17
---
def start(p): return 0
def step(p, state):
    return finish(x = sum(roll(pool(40, die(20)))))
## trials x 426 391 450 399 419 375 402 379 407 382 411 480
---
def start(p): return 0
def step(p, state):
    return finish(x = roll(apply(lambda a, b: 10000 * a + b, die(2000), die(2000))))
## trials x 18080112 6120867 2300746 19530147 2860295 16501220 4530455 2370962 711622 17721103 14760476 16400288
---
def start(p): return 0
def step(p, state):
    return finish(x = draw(draw(deck(list(range(52))))[1])[0])
## trials x 10 3 27 11 16 37 2 31 47 34 2 15
---
def start(p): return 0
def step(p, state):
    return finish(**{"computed_" + "name": 7})
## exact computed_name 7:1
## trials computed_name 7 7 7 7 7 7 7 7 7 7 7 7
---
# A large die is sampled without listing its faces, but a seed gives the same faces as it does from a list.
def start(p): return 0
def step(p, state):
    return finish(x = roll(die(1000000)))
## trials x 903931 305631 114658
