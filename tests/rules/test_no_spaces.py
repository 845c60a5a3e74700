"""The rule under which a game can be stuck with stock left."""

import pytest

import easthaven
from easthaven.library.drawing import as_text
from easthaven.rules.options import Rules
from harness.games import Playing
from harness.tables import table_of

RULES = Rules(deal="no_spaces")
# The last card of column 7 can go home, and then no King is free to take its place.
ON_THE_BRINK = as_text(table_of("KC QC | KD QD | KH QH | KS QS | JC | JD | 9S | TS JH JS"))
# Its Kings lie under cards that cannot move, and its other cards wait for those in the stock.
STRANDED = as_text(table_of("KD QD | KH QH | KS QS | JH | JS | TS | | JD TH 9S"))


def test_any_space_blocks_even_the_deal_that_would_miss_it():
    error = easthaven.replay(table=STRANDED, moves="deal", rules=RULES).error
    assert (error.code, error.message) == (
        "deal_blocked",
        "you cannot deal while column 7 is empty",
    )
    assert easthaven.replay(table=STRANDED, moves="deal").valid


def test_a_game_is_lost_with_stock_left_only_if_no_line_frees_the_deal():
    game = easthaven.Game(table=STRANDED, rules=RULES)
    assert (game.status, game.position["stock"]) == ("lost", 3)
    assert easthaven.solve(table=STRANDED, rules=RULES).verdict == "unwinnable"
    assert easthaven.check(easthaven.prove(table=STRANDED, rules=RULES).proof)
    assert (easthaven.hint(game.position, RULES), easthaven.odds(game.position, RULES)) == ([], 0)
    assert easthaven.Game(table=STRANDED).status == "in_progress"


@pytest.mark.parametrize("freedom", [{"space": "any"}, {"foundation_return": True}])
def test_a_way_to_fill_the_space_keeps_it_in_progress_and_is_the_hint(freedom):
    rules = Rules(deal="no_spaces", **freedom)
    game = easthaven.Game(table=STRANDED, rules=rules)
    assert game.status == "in_progress"
    game.play(easthaven.hint(game.position, rules))
    assert game.moves[-1] == "deal"


def test_the_hint_and_the_solver_keep_a_card_that_is_safe_under_other_rules():
    game = easthaven.Game(table=ON_THE_BRINK, rules=RULES)
    assert easthaven.odds(game.position, RULES) > 0
    assert easthaven.hint(game.position, RULES)[-1] == "deal"
    assert easthaven.solve(table=ON_THE_BRINK, rules=RULES).verdict == "winnable"
    review = easthaven.review(table=ON_THE_BRINK, moves="9S-F", rules=RULES)
    assert (review.losing_move.move, review.fair.odds_now) == ("9S-F", 0)


def test_through_the_service(service):
    player = Playing(service, table=STRANDED, rules="deal=no_spaces")
    assert (player.game["state"], player.game["ended"] is None) == ("lost", False)
    deal = service.post("/v1/deals", {"rules": "deal=no_spaces", "difficulty": "medium"}).json()
    assert easthaven.rate(deal["seed"], rules=RULES, budget=20_000).difficulty == "medium"
    for who in ("solver", "fair"):
        asked = {"count": 10, "prefix": "no-spaces-", "rules": "deal=no_spaces", "player": who}
        assert service.result("surveys", asked) == easthaven.survey(**asked, workers=1).as_dict()
