"""`/docs`, where the routes can be tried."""

from playwright.sync_api import expect

from tests.support.games import Playing


def test_a_token_can_be_entered_and_goes_only_to_its_games_routes(browser, service):
    game = Playing(service, seed=1)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{service.url}/docs")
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
