"""What the search's score charges for each feature. `benchmarks/tune_solver.py` finds them."""

from easthaven.rules.options import Rules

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
    "move_made",
)

_KINGS = [
    [21, 30, 3, 6, 2, 4, 4, 4, 3, 10, 0, 0, 0, 0, 3, 18],
    [40, 24, 4, 8, 2, 10, 4, 4, 3, 2, 2, 6, 2, 10, 9, 16],
]
_ANY = [
    [21, 34, 3, 8, 2, 1, 4, 1, 3, 14, 0, 0, 0, 0, 3, 24],
    [44, 27, 3, 9, 1, 7, 4, 0, 3, 2, 1, 6, 1, 10, 9, 24],
]
_ONE_CARD = [
    [12, 6, 22, 18, 6, 0, 4, 2, 20, 14, 0, 0, 0, 0, 8, 8],
    [12, 12, 30, 16, 12, 8, 4, 2, 10, 20, 8, 14, 8, 2, 30, 8],
]


def weights_for(rules: Rules) -> Weights:
    if rules.move == "one_card":
        return _ONE_CARD
    return _KINGS if rules.space == "kings" else _ANY
