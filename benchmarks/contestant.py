"""Answers a benchmark's questions with whichever version of the package is on the path.

Reads a line of JSON for each, and answers with one. `release.contestants` starts it.
"""

import json
import resource
import sys
import time
from importlib import import_module
from itertools import count

import psutil

import easthaven


def choose(prefix: str, rules: str, difficulty: str) -> str:
    """Gives the first seed of that grade, as a worker would find it."""
    # Only this question needs the module, which the first release lacks.
    deals, start_of = import_module("easthaven.analysis.deals"), easthaven.rules.seeds.start_of
    wanted = deals.DealSearch(easthaven.rules.options.parse_rules(rules), difficulty)
    seeds = (f"{prefix}{number}" for number in count())
    return next(seed for seed in seeds if deals.win_if_wanted(start_of(seed), wanted, lambda: None))


def peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def main() -> None:
    process = psutil.Process()
    for line in sys.stdin:
        question, arguments = json.loads(line)
        function = choose if question == "choose" else getattr(easthaven, question)
        held = process.memory_info().rss
        started = time.process_time()
        result = function(**arguments)
        answer = [result, time.process_time() - started, peak_bytes() - held]
        print(json.dumps(answer, default=vars), flush=True)


if __name__ == "__main__":
    main()
