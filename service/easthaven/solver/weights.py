"""What the search's score charges for each feature. `training/tune_solver.py` finds them."""

from typing import assert_never

from easthaven.rules.options import MoveRule, Rules, SpaceRule

# One list for positions with the stock gone and one for the others, each in the order of FEATURES.
Weights = list[list[int]]

FEATURES = (
    "face_down",
    "out_of_sequence",
    "over_lower_rank",
    "over_lower_in_suit",
    "over_parent",
    "king_over_cards",
    "under_higher_rank",
    "no_king_at_bottom",
    "not_home",
    "filled_column",
    "will_cover_lower_rank",
    "will_cover_lower_in_suit",
    "will_cover_parent",
    "next_dealt_does_not_fit",
    "over_next_home",
    "early_move",
)

_KINGS = [
    [17, 48, 1, 2, 1, 5, 4, 11, 13, 7, 2, 1, 0, 2, 0, 10],
    [41, 41, 3, 1, 3, 9, 2, 18, 8, 1, 8, 6, 3, 16, 6, 12],
]
_ANY = [
    [61, 78, 0, 2, 9, 5, 1, 1, 9, 7, 3, 1, 2, 2, 19, 52],
    [56, 48, 1, 2, 4, 17, 1, 10, 29, 0, 0, 5, 3, 19, 26, 38],
]
_ONE_CARD = [
    [15, 8, 11, 24, 5, 0, 1, 7, 22, 17, 0, 0, 0, 2, 11, 9],
    [15, 10, 26, 27, 10, 9, 1, 0, 9, 20, 6, 18, 3, 1, 29, 4],
]

# For the search for a par. The last is for each group that must move, in the place of `early_move`.
BEAM_WEIGHTS = [
    [15, 15, 2, 3, 3, 5, 1, 2, 6, 3, 0, 0, 0, 0, 5, 30],
    [15, 15, 2, 3, 3, 5, 1, 2, 6, 0, 1, 15, 3, 4, 5, 30],
]


def weights_for(rules: Rules) -> Weights:
    match rules.move:
        case MoveRule.ONE_CARD:
            return _ONE_CARD
        case MoveRule.RUNS | MoveRule.FACE_UP:
            return _by_space(rules.space)
        case _:
            assert_never(rules.move)


def _by_space(space: SpaceRule) -> Weights:
    match space:
        case SpaceRule.KINGS:
            return _KINGS
        case SpaceRule.ANY:
            return _ANY
        case _:
            assert_never(space)
