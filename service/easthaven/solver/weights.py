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
)

_KINGS = [
    [12, 8, 6, 6, 4, 6, 4, 4, 4, 4, 0, 0, 0, 0, 2],
    [12, 8, 6, 6, 4, 6, 4, 4, 4, 4, 4, 6, 2, 4, 2],
]
_ANY = [
    [12, 8, 6, 6, 4, 2, 4, 2, 4, 8, 0, 0, 0, 0, 2],
    [12, 8, 6, 6, 4, 2, 4, 2, 4, 8, 4, 6, 2, 4, 2],
]
_ONE_CARD = [
    [8, 4, 8, 8, 4, 2, 4, 2, 6, 8, 0, 0, 0, 0, 2],
    [8, 4, 8, 8, 4, 2, 4, 2, 6, 8, 4, 6, 2, 2, 2],
]


def weights_for(rules: Rules) -> Weights:
    if rules.move == "one_card":
        return _ONE_CARD
    return _KINGS if rules.space == "kings" else _ANY
