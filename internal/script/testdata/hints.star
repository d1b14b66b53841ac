# The hints that are added to Starlark's own messages. They stop matching if Starlark changes its wording.
# docs/internals/scripts.md describes the format.

def start(p): return 0
def step(p, state):
    import random  ### a script cannot import modules
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    from math import floor  ### a script cannot import modules
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    random.randint(1, 6)  ### for a random result, write roll(die(6))
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    round(1.5)  ### write math.round
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    x = state ** 2  ### write math.pow(x, y)
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    if state is None: pass  ### write == or !=
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    sum(x for x in (1, 2))  ### put [ ] around a loop inside a call
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    if 1 < state < 5: pass  ### write a < b and b < c
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    p.def  ### write getattr(unit, "def")
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    struct(hp = 1).hp = 2  ### make a changed copy
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    p["attackers"]  ### use a dot to get a field
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    state + (state > 3)  ### use int( ) to convert True or False
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    die(6) + 1  ### put roll( ) around the distribution
    return finish(x = 1)
---
def start(p): return 0
def step(p, state):
    if die(6) > 3: pass  ### put roll( ) around the distribution
    return finish(x = 1)
