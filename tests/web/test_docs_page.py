"""`/docs`, where the routes can be tried."""

import pytest
from playwright.sync_api import expect

from harness.games import Playing
from harness.operations import DOCUMENT, OPERATIONS
from harness.service import bearing
from tests.support.local import LocalService


@pytest.fixture(scope="module")
def page(browser, service):
    with browser.new_context() as context:
        opened = context.new_page()
        opened.goto(f"{service.url}/docs")
        yield opened


@pytest.fixture
def unused(tmp_path):
    """A new service with no keys. A verdict that another test had stored would make no job."""
    with LocalService(tmp_path, workers=1) as running:
        yield running


def test_a_token_can_be_entered_and_goes_only_to_its_games_routes(page, service):
    game = Playing(service, seed=1)
    start = page.locator("#operations-held_games-start_game")
    start.locator(".opblock-summary-control").click()
    expect(start).to_contain_text("press Authorize")
    page.get_by_role("button", name="Authorize", exact=True).click()
    form = page.locator(".auth-container", has_text="held game")
    form.get_by_role("textbox").fill(game.token)
    form.get_by_role("button", name="Apply credentials").click()
    form.get_by_role("button", name="Close").click()
    for operation, wanted in [("held_games-get_game", game.id), ("games-get_rules", "presets")]:
        block = page.locator(f"#operations-{operation}")
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Try it out").click()
        if wanted == game.id:
            block.get_by_placeholder("game_id").fill(game.id)
        block.get_by_role("button", name="Execute").click()
        expect(block.locator(".live-responses-table")).to_contain_text(wanted)
        assert (game.token in block.locator(".curl").inner_text()) == (wanted == game.id)


def test_a_held_games_examples_work_from_top_to_bottom(page, keyed):
    blocks = page.locator(".opblock[id^=operations-held_games-]")
    expect(blocks.first).to_be_visible()
    shown = blocks.evaluate_all("all => all.map(block => block.id.split('-').at(-1))")
    operations = {operation.name: operation for operation in OPERATIONS}
    assert {"play_moves", "resign_game", "erase_games"} < set(shown)
    game_id = None
    for name in shown:
        answer = operations[name].send(keyed, game_id)
        assert answer.ok, (name, answer.text)
        game_id = game_id or answer.json()["id"]


def test_with_no_keys_each_example_works_or_says_that_it_needs_them(unused):
    """From top to bottom, with the id and the token of the last thing that was made."""
    earlier, tried = {}, set()
    for operation in OPERATIONS:
        described = DOCUMENT["paths"][operation.path][operation.method]
        token = bearing(earlier["token"]) if {"token": []} in described.get("security", []) else {}
        answer = operation.send(unused, earlier.get("id"), headers=token)
        says_so = "needs a service with keys" in described.get("description", "")
        outcome = "ok" if answer.ok else answer.json()["code"]
        assert outcome == ("keys_not_set" if says_so else "ok"), operation.name
        tried.add(outcome)
        if "Location" in answer.headers:
            earlier = answer.json()
    assert tried == {"ok", "keys_not_set"}
