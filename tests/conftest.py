import gc

import pytest
from hypothesis import settings

from harness.service import APPS, METRICS_KEY, ORIGIN, SHOP, Service
from tests.support.redises import assert_the_ledger_is_true, with_its_own_clock
from tests.support.timed_app import TimedApp

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Each process takes a stretch of the tests, and starts the shared services if it needs them.

    So the modules that need them go together. The longest test goes first, so that no core is left
    to finish it alone.
    """
    sharing = {item.module for item in items if {"service", "keyed"} & set(item.fixturenames)}
    longest = "test_an_installed_copy_solves_and_serves"
    items.sort(key=lambda item: (item.name != longest, item.module in sharing))


def pytest_collection_finish():
    """The tests make millions of small objects, and a full collection would walk every module."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """Shared, so a test that uses it takes seeds of its own and leaves no job running."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture(scope="session")
def keyed(tmp_path_factory):
    """Is shared in the same way, by two apps. Requests are the shop's unless they say otherwise."""
    settings = {"EASTHAVEN_CORS_ORIGINS": ORIGIN, "EASTHAVEN_GAME_DAYS": "2"}
    settings["EASTHAVEN_METRICS_KEY"] = METRICS_KEY
    folder = tmp_path_factory.mktemp("keyed")
    with Service(folder, workers=1, EASTHAVEN_API_KEYS=APPS, **settings) as running:
        running.session.headers.update(SHOP)
        yield running


@pytest.fixture(scope="session")
def timed_redis(tmp_path_factory):
    with with_its_own_clock(tmp_path_factory.mktemp("timed")) as redis:
        yield redis


@pytest.fixture
def timed(timed_redis):
    app = TimedApp(*timed_redis)
    app.set_clock(0)
    app.redis.flushall()
    yield app
    assert_the_ledger_is_true(app.redis)
