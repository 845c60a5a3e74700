"""Solves deals for `benchmarks.solver`, with whichever version of the package is on the path.

Reads a line of JSON for each, and answers with one.
"""

import json
import resource
import sys
import time

import psutil

import easthaven


def peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def main() -> None:
    process = psutil.Process()
    for line in sys.stdin:
        deck, rules, budget = json.loads(line)
        held = process.memory_info().rss
        started = time.process_time()
        result = easthaven.solve(deck=deck, rules=rules, budget=budget)
        seconds, moves = time.process_time() - started, len(result.solution or ())
        answer = [result.verdict, seconds, moves, result.positions, peak_bytes() - held]
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
