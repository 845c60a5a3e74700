"""The document's examples of a held game, each worked out from the one before."""

from easthaven.analysis import games
from easthaven.analysis.held_games import Referee, Terms
from easthaven.analysis.requests import Start
from easthaven.api.examples import SEED
from easthaven.rules.options import PRESETS
from easthaven.solver.stuck import is_stuck

_ID = "5be1d07c4a90f3e237232375"
_NEW_YEAR = 1_798_795_800_000
_RULES = PRESETS["classic"]
_REFEREE = Referee(_NEW_YEAR, is_stuck)

REQUEST = {"seed": SEED, "player": "player-17", "undo": True, "hints": True}
TOKEN = f"game-{_ID}-8b66d37dc582d4fb06e99130c52198ef"
NEW = _REFEREE.begin(_ID, Start(SEED), Terms(_RULES, "player-17", may_undo=True, may_hint=True))

_MOVES = ["2C-2", "deal"]
MOVES_REQUEST = {"version": NEW.version, "moves": _MOVES}
MOVED = _REFEREE.play_accepted(_REFEREE.move(NEW, NEW.version, _MOVES).game).game
UNDONE = _REFEREE.undo(MOVED, MOVED.version).game
HINT = games.hint(UNDONE.now().table.position(), _RULES)
_HINTED = _REFEREE.count_hint(UNDONE, UNDONE.version).game
RESIGNED = _REFEREE._replace(time=_NEW_YEAR + 42_000).resign(_HINTED).game
