"""Moves as the store holds them: a character for each. All this is the store's format."""

from collections.abc import Sequence

from easthaven.rules.notation import CARD_MOVES, DEAL

# The commonest moves come first, where a character is one byte of UTF-8.
_MOVES = [DEAL, *sorted(CARD_MOVES, key=lambda move: (not move.endswith("F"), move))]
_CHARACTER_OF = {move: chr(index) for index, move in enumerate(_MOVES)}
_MOVE_OF = {character: move for move, character in _CHARACTER_OF.items()}


def packed(moves: Sequence[str]) -> str:
    return "".join(map(_CHARACTER_OF.__getitem__, moves))


def unpacked(characters: str) -> list[str]:
    return list(map(_MOVE_OF.__getitem__, characters))
