"""Deals, replays and verdicts for Easthaven solitaire, with no server.

The names in `__all__` are public, and stay as they are in later releases. No others are.
"""

from easthaven.analysis.games import Deal
from easthaven.analysis.proofs import Evidence
from easthaven.library import deal, prove, replay, solve
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.game import Replay
from easthaven.rules.options import Rules
from easthaven.solver.verdict import Verdict

__all__ = [
    "Deal",
    "Evidence",
    "IllegalMove",
    "InvalidInput",
    "Replay",
    "Rules",
    "Verdict",
    "deal",
    "prove",
    "replay",
    "solve",
]
