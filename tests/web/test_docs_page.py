"""`/docs`, where the routes can be tried."""

import pytest
from playwright.sync_api import expect

from tests.support.games import Playing


@pytest.fixture(scope="module")
def page(browser, service):
    with browser.new_context() as context:
        opened = context.new_page()
        opened.goto(f"{service.url}/docs")
        yield opened


def test_a_token_can_be_entered_and_goes_only_to_its_games_routes(page, service):
    game = Playing(service, seed=1)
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
    operations = {
        operation["operationId"]: (method, path, operation)
        for path, methods in keyed.get("/openapi.json").json()["paths"].items()
        for method, operation in methods.items()
        if method != "parameters"
    }
    assert {"play_moves", "resign_game", "erase_games"} < set(shown)
    game_id = None
    for method, path, operation in map(operations.get, shown):
        content = operation.get("requestBody", {}).get("content", {})
        body = content.get("application/json", {}).get("example")
        in_query = [each for each in operation.get("parameters", []) if each.get("in") == "query"]
        query = {each["name"]: each["example"] for each in in_query if "example" in each}
        url = keyed.url + path.format(game_id=game_id)
        answer = keyed.session.request(method, url, params=query, json=body, timeout=60)
        assert answer.ok, (operation["operationId"], answer.text)
        game_id = game_id or answer.json()["id"]
