"""How a caller bounds the searches that have no budget of its choosing."""

from collections.abc import Callable
from contextlib import AbstractContextManager

CHEAP_POSITIONS = 2000

# A search that needs more than that enters this first. It may wait for a slot, or raise.
TakeSlot = Callable[[], AbstractContextManager[object]]
