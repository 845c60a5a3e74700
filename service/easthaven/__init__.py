"""Deals, replays and verdicts for Easthaven solitaire, with no server.

The names in `__all__` are public, and stay as they are in later releases. No others are.
"""

from easthaven.analysis.games import Deal
from easthaven.analysis.proofs import Evidence
from easthaven.analysis.ratings import Rating
from easthaven.analysis.reviews import Review
from easthaven.library.game import Game
from easthaven.library.questions import check, deal, hint, odds, prove, rate, replay, review, solve
from easthaven.library.surveys import Survey, survey
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.game import Replay
from easthaven.rules.options import Rules
from easthaven.solver.verdict import Verdict

__version__ = "3.0.0"

__all__ = [
    "Deal",
    "Evidence",
    "Game",
    "IllegalMove",
    "InvalidInput",
    "Rating",
    "Replay",
    "Review",
    "Rules",
    "Survey",
    "Verdict",
    "__version__",
    "check",
    "deal",
    "hint",
    "odds",
    "prove",
    "rate",
    "replay",
    "review",
    "solve",
    "survey",
]
