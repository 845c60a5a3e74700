from collections.abc import Mapping

from easthaven.player.network import Network
from easthaven.solver.encoding import Layout, Line

class Choice:
    def __init__(
        self,
        layout: Layout,
        shortcuts: Mapping[str, int],
        network: Network,
        limit: int,
        effort: int,
        blur: int,
    ) -> None: ...
    @property
    def positions(self) -> int: ...
    def line(self) -> Line: ...
    def judgement(self) -> tuple[int, list[int], float]: ...
