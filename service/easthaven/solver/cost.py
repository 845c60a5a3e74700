"""How a caller bounds the searches that have no budget of its choosing."""

from collections.abc import Callable
from contextlib import AbstractContextManager

CHEAP_POSITIONS = 2000

# Is entered for a search that needs more than that, and may wait, or raise to refuse it.
Room = Callable[[], AbstractContextManager[object]]
