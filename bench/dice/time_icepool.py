"""Times one icepool expression, and prints the time and the probabilities as JSON."""

import json
import sys
import time
from fractions import Fraction

import icepool

start = time.perf_counter()
die = eval(sys.argv[1], {"d": icepool.d})
seconds = time.perf_counter() - start

total = die.denominator()
chances = {value: str(Fraction(weight, total)) for value, weight in die.items()}
json.dump({"seconds": seconds, "chances": chances}, sys.stdout)
