"""The odds, which are shown only to those who ask."""

from playwright.sync_api import expect

import easthaven
from tests.web.visitor import address


def odds_after(moves):
    """On seed 1. A browser rounds a half upwards."""
    return f"Odds {int(100 * easthaven.odds(easthaven.replay(1, moves).position) + 0.5)}%"


def test_the_odds_are_off_until_asked_for_and_then_stay_on(visit):
    visitor = visit(address(1))
    figure = visitor.page.locator("#odds")
    visitor.reads("Tap or drag")
    visitor.page.wait_for_load_state("networkidle")
    expect(figure).to_be_empty()
    visitor.press("o")
    expect(figure).to_have_text(odds_after([]))
    visitor.page.reload()
    visitor.stock.click()
    expect(figure).to_have_text(odds_after(["deal"]))
    visitor.button("Help").click()
    visitor.page.get_by_label("Show the odds").uncheck()
    expect(figure).to_be_empty()


def test_a_chart_after_the_game_marks_the_costliest_choice(visit):
    """The second stretch starts well, with the Ace, and then deals too soon."""
    moves = ["deal", "AS-F", "deal", "deal", "deal"]
    steps = easthaven.review(1, moves).fair.steps
    assert max(steps, key=lambda step: step.given_away) == steps[1]
    visitor = visit(address(1, moves)).plays_on()
    chart = visitor.page.locator("#chart")
    visitor.has_made(5)
    visitor.press("o")
    expect(visitor.page.locator("#odds")).to_have_text("Odds < 1%")
    expect(visitor.button("Odds chart")).to_have_count(0)

    visitor.button("Can I still win?").click()
    visitor.button("Odds chart").click()
    expect(chart.locator("li").first).to_contain_text(
        f"Moves 2\N{EN DASH}3 cost {100 * steps[1].given_away:.0f} points. Better: A♠"
    )
    expect(chart).to_contain_text("Only the solver sees hidden cards")
    points = chart.locator("polyline").get_attribute("points").split()
    mark = ",".join(map(chart.locator("circle").first.get_attribute, ["cx", "cy"]))
    assert (len(points), points.index(mark)) == (len(steps) + 1, 1)
    visitor.button("Close").click()
    visitor.does("Restart", 0)
    expect(visitor.button("Odds chart")).to_have_count(0)


def test_odds_of_nothing_end_the_game(visit):
    moves = ["deal"] * 5
    assert easthaven.replay(1, moves).status == "in_progress"
    visitor = visit(address(1, moves))
    visitor.has_made(5)
    visitor.press("o")
    visitor.reads("This game is lost")
    expect(visitor.page.locator("#odds")).to_be_empty()
    visitor.button("Odds chart").click()
    expect(visitor.page.locator("#chart")).to_contain_text("Move 2 cost")


def test_odds_that_fail_to_load_say_so(visit):
    visitor = visit(address(1), failing=True)
    visitor.has_made(0)
    visitor.page.route("**/v1/hints", lambda route: route.abort(), times=1)
    visitor.press("o")
    expect(visitor.page.locator("#odds")).to_have_text("The odds did not load")
    visitor.press("d")
    expect(visitor.page.locator("#odds")).to_have_text(odds_after(["deal"]))
