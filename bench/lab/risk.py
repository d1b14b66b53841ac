"""Prints the seconds that icepool takes over Risk at 30 against 30, and the attacker's chance."""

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

    def step(a: int, d: int) -> object:
        if a == 0 or d == 0:
            return a, d
        return rounds[min(a, 3), min(d, 2)].map(lambda lost, killed: (a - lost, d - killed))

    end = icepool.Die([(30, 30)]).map(step, repeat="inf")
    print(time.perf_counter() - start, float(end.marginals[1].probability(0)))


main()
