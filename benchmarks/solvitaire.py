"""Runs Solvitaire (Blake and Gent), which is built apart from this project, on our deals."""

import json
import resource
import subprocess
import tempfile
from pathlib import Path

from easthaven.rules.table import Table
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE

_BEST_MODE = ["--classify", "--timeout", "10000", "--streamliners", "smart-solvability"]
_VERDICTS = {"solved": WINNABLE, "unsolvable": UNWINNABLE}


def solve(binary: str, table: Table) -> tuple[str, float]:
    """Its verdict under `pysol` rules, and the processor time that it took."""
    piles = [
        [card.lower() if depth < hidden else card for depth, card in enumerate(column)]
        for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    deal = {
        "tableau piles": [[_spelt(card) for card in pile] for pile in piles],
        "stock": [_spelt(card) for card in reversed(table.stock)],
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "deal.json"
        file.write_text(json.dumps(deal))
        started = _children_seconds()
        command = [binary, "--type", "east-haven", *_BEST_MODE, file]
        line = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        seconds = _children_seconds() - started
    return _VERDICTS.get(line.rpartition(",")[2].strip(), UNDECIDED), seconds


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _spelt(card: str) -> str:
    return "10" + card[1] if card[0] in "Tt" else card
