import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.visitor import PATIENCE_MS, WINNABLE, Visitor

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]


# Not for the whole run: Playwright keeps an event loop going, which other tests would meet.
@pytest.fixture(scope="package")
def browser():
    # The whole browser builds a window for each visit, which takes thrice as long as the visit.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    assert chromium, "the page's tests need Chromium on the PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, service):
    """Opens the page in a fresh profile. The console must stay clean, but for refused requests
    in a visit that is meant to be `failing`. A `script` runs before the page's own."""
    visitors = []

    def opened(
        fragment="", url=service.url, failing=False, fake_clock=False, script=None, **options
    ):
        defaults = {"viewport": {"width": 1000, "height": 800}, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        # The first route switches interception on, and a page that is already running may get a
        # request past it. So one that matches nothing keeps it on from the start.
        context.route("**/never-requested", lambda route: route.abort())
        visitor = Visitor(context.new_page(), url)
        visitor.expects_failed_requests = failing
        visitors.append(visitor)
        if fake_clock:
            visitor.page.clock.install(time=0)
        if script:
            visitor.page.add_init_script(script)
        visitor.go(fragment)
        return visitor

    yield opened
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture(scope="module")
def solution(service):
    """Wins WINNABLE under the classic rules."""
    return service.result("solves", {"seed": WINNABLE})["solution"]
