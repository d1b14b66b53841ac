# Scripts that test what a compiler could get wrong. The differential test plays them on both engines.
# docs/internals/scripts.md describes the format.

# A method can be stored, and keeps its receiver. A struct's field may have a method's name.
def start(p):
    first, second = [], []
    adders = [items.append for items in (first, second)]
    adders[roll(die(2)) - 1](7)
    bag = struct(count = len(first), items = {"a": roll(die(1)), "b": 0})
    return finish(x = bag.count * 10 + len(second) + 100 * len(min(bag.items, key = bag.items.get) + "b"))
def step(p, state): return state
## exact x 201:1/2 210:1/2
---
def start(p):
    add_to = roll(die(2)).append  ### int has no .append field or method
    return finish(x = 1)
def step(p, state): return state
---
def start(p):
    n = roll(die(1))
    return finish(x = len("{a!r}-{0}-{b}".format(n, a = "é" * n, **{"b": [n]})))
def step(p, state): return state
## exact x 10:1
---
# Variables in a comprehension are shared by its closures, but each call of a function has its own.
def counters(n): return [lambda: i for i in range(n)]
def start(p):
    made = [counters(n) for n in (2, roll(die(2)) + 2)]
    return finish(x = made[0][0]() * 10 + made[1][0]())
def step(p, state): return state
## exact x 12:1/2 13:1/2
---
# A variable from an earlier call of an inlined function is not still assigned.
def pick(n):
    if n == 0: found = 1
    return found  ### local variable found referenced before assignment
def start(p): return finish(x = sum([pick(n) for n in range(roll(die(1)) + 1)]))
def step(p, state): return state
---
# A tuple that was made from a list, and a slice of that tuple, do not change with the list.
def start(p):
    items = [roll(die(1)), 2, 3]
    frozen = tuple(items)
    part, copy = frozen[:2], list(frozen)
    items[0] = 9
    copy.clear()
    copy.append(8)
    items.pop()
    items.append(7)
    return finish(x = int("".join([str(n) for n in frozen + part + tuple(items + copy)])))
def step(p, state): return state
## exact x 123129278:1
---
# Leaving a loop in any way unlocks its list.
def first_even(items):
    for item in items:
        for other in items:
            if other % 2 == 0: return other
def start(p):
    items = [1, roll(die(2))]
    items.append(first_even(items) or 5)
    items.append(max(items, key = lambda n: -n))
    return finish(x = sum(items))
def step(p, state): return state
## exact x 6:1/2 8:1/2
---
# Integers at the edge of what compiled code holds.
def start(p):
    one = roll(die(1))
    top, bottom = (one << 61) - 1 + (one << 61), -(one << 61) - (one << 61)
    cases = [lambda: top + one, lambda: bottom - one, lambda: -bottom, lambda: abs(bottom), lambda: bottom // -one,
             lambda: top * 2, lambda: top - bottom, lambda: ~top, lambda: bottom >> 70, lambda: bottom % top]
    return finish(x = cases[roll(die(len(cases))) - 1]() // (1 << 60))
def step(p, state): return state
## exact x -5:1/10 -4:1/10 -1:1/10 3:1/10 4:2/5 7:1/5
---
# The target of an assignment is evaluated after its value, and the target of += only once.
def start(p):
    items, order = [0, 0, 0], [roll(die(1)), 2, 0, 1]
    items[order.pop(0)] = order.pop(0)
    items[order.pop(0)] += 5 + order.pop(0)
    i = 0
    i, items[i] = 1, 3
    return finish(x = 100 * items[0] + 10 * items[1] + items[2])
def step(p, state): return state
## exact x 631:1
---
# Arguments are rolled in the order in which they are written, whatever the order of the parameters or fields.
def pair(a, b): return 10 * a + b
def start(p):
    d = die(9)
    s = struct(z = roll(d), a = roll(d))
    return finish(x = pair(b = roll(d), a = roll(d)) * 100 + pair(s.a, s.z) + 10000 * int(roll(d) > roll(d)))
def step(p, state): return state
## trials x 9319 19243
---
# 1 and 1.0 are the same key of a dict, but different faces and cards.
def start(p):
    one = roll(die(1))
    table = {one: "int"}
    table[float(one)] = "float"
    face = roll(die([one, float(one)]))
    return finish(x = len(str(table)) + len(str(face)) + 100 * deck([one, float(one), True])[one])
def step(p, state): return state
## exact x 113:1/2 115:1/2
---
# An optional argument that is left out, and a field that is looked for in values of any type.
def start(p):
    value = [None, struct(hp = 3), "text"][roll(die(3)) - 1]
    return finish(x = math.log(getattr(value, "hp", 1)) > 1, y = hasattr(value, "upper"))
def step(p, state): return state
## exact x 0:2/3 1:1/3
## exact y 0:2/3 1:1/3
---
# A conversion that is evaluated at compile time fails as it would at run time.
def start(p): return finish(x = roll(die(2)) + int(float("nan")))  ### cannot convert float NaN to integer
def step(p, state): return state
---
# A division by zero fails even if its result is not used.
def start(p):
    unused = 7 // (roll(die(2)) - 1)  ### division by zero
    return finish(x = 1)
def step(p, state): return state
---
def start(p): return finish(x = 0 * (0 % (roll(die(2)) - 1)))  ### modulo by zero
def step(p, state): return state
---
def start(p):
    for i in range(3, 3, roll(die(1)) - 1): pass  ### step argument must not be zero
    return finish(x = 1)
def step(p, state): return state
