"""Prints the seconds that icepool takes to solve Risk at 30 against 30, and the attacker's chance of winning.

It memoizes each battle, which is faster than icepool's own repeated map.
"""

import functools
import time

import icepool


def losses(ours: tuple[int, ...], theirs: tuple[int, ...]) -> tuple[int, int]:
    pairs = list(zip(reversed(ours), reversed(theirs)))
    killed = sum(a > d for a, d in pairs)
    return len(pairs) - killed, killed


def main() -> None:
    start = time.perf_counter()
    rounds = {
        (a, d): icepool.map(losses, icepool.d6.pool(a).expand(), icepool.d6.pool(d).expand())
        for a in (1, 2, 3)
        for d in (1, 2)
    }

    @functools.cache
    def battle(a: int, d: int) -> icepool.Die:
        if a == 0 or d == 0:
            return icepool.Die([a])
        return rounds[min(a, 3), min(d, 2)].map(lambda lost, killed: battle(a - lost, d - killed))

    survivors = battle(30, 30)
    print(time.perf_counter() - start, float(1 - survivors.probability(0)))


main()
