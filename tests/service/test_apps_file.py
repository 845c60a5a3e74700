"""The file of apps: how it is read, how it is followed, and the limits that it gives."""

import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

from easthaven.apps import ApiKey, Limits
from easthaven.config import Settings, SetupError
from easthaven.runtime.apps_file import with_apps_from
from easthaven.runtime.following import Follower
from harness.games import Playing
from harness.service import Service, bearing, eventually, is_gone, shortened
from tests.support.local import LocalService, refused
from tests.support.redises import assert_the_ledger_is_true

MANUAL = (Path(__file__).parents[2] / "docs/operating.md").read_text()
SHOP = '[shop]\nkeys = ["s3cret-1"]\n'
TRIAL = '[trial]\nkeys = ["s3cret-2"]\n'
OF_THE_SHOP, ON_TRIAL, NEW = (bearing(f"s3cret-{number}") for number in (1, 2, 3))


def read(content):
    settings = Settings(max_queued=7, metrics_key=ApiKey("s3cret-for-metrics"))
    return with_apps_from(content.encode() if isinstance(content, str) else content, settings)


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\N{BYTE ORDER MARK}", "\r\n")])
def test_the_manuals_example(start, line_end):
    example = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]
    settings = read(start + example.replace("\n", line_end))
    assert settings.api_keys == (ApiKey("k1", "shop"), ApiKey("k2", "shop"), ApiKey("k3", "trial"))
    assert settings.limits_of("shop") == Limits(10_000_000, 7, None)
    assert settings.limits_of("trial") == Limits(1_000_000, 100, 50 * 2**20)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "has no key"),
        ("# nothing yet\n", 1, "has no key"),
        (SHOP + "\n[trial]\n", 4, "has no key"),
        (SHOP + "[trial]\nkeys = []", 3, "has no key"),
        (SHOP + '[trial]\nkeys = [\n  "a",\n  # old\n  "s3cret-1",\n  "b",\n]', 7, "second time"),
        ('a = {keys = [\n"s3cret",\n"s3cret"\n]}', 3, "second time"),
        (SHOP + SHOP, 3, "second time"),
        (SHOP + 'keys = ["s3cret-2"]\n', 3, "second time"),
        ('[shop]\nkeys = ["s3cret-for-metrics"]', 2, "EASTHAVEN_METRICS_KEY"),
        ('[shop]\nkeys = "s3cret"', 2, "a list"),
        ("[shop]\nkeys = [s3cret]", 2, "not TOML"),
        ("[shop]\nkeys = [“s3cret”]", 2, "straight quotes"),
        ('[shop]\nkeys = ["s3cret', 2, "not TOML"),
        ("[shop]\nkeys = " + "[" * 2000, 2, "not TOML"),
        ('[shop]\nkeys = [""]', 2, "printable text"),
        ('[shop]\nkeys = ["s3cret "]', 2, "no space"),
        ("[shop]\nkeys = [1234]", 2, "in quotes"),
        ("shop=s3cret", 1, "not TOML"),
        ('keys = ["s3cret"]', 1, "no app"),
        ('[[shop]]\nkeys = ["s3cret"]', 1, "no app"),
        ('[my.shop]\nkeys = ["s3cret"]', 1, "with a dot"),
        (SHOP + '["s3cret!"]\nkeys = ["a"]', 3, "an app's name"),
        (SHOP + '[everyone]\nkeys = ["a"]', 3, "uses this name"),
        (SHOP + "s3cret = true\n" + TRIAL, 3, "no such field"),
        (SHOP + 'max_budget = "s3cret"', 3, "whole number"),
        (SHOP + "max_budget = 0", 3, "from 1 to"),
        (SHOP + "max_queued = true", 3, "whole number"),
        (SHOP + 'max_stored = "s3cret"', 3, "a size"),
        (SHOP + "max_stored = 50", 3, "1KB or more"),
        (SHOP + "max_stored = 50MB", 3, "straight quotes"),
        (SHOP.encode("utf-16"), 1, "not UTF-8"),
        ((SHOP + "# café").encode("cp1252"), 3, "not UTF-8"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_wrong_file_is_refused_with_its_line_and_no_key(content, line, cause):
    with pytest.raises(SetupError, match=f"line {line}: .*{cause}") as raised:
        read(content)
    assert "s3cret" not in str(raised.value)


def test_the_service_does_not_start_without_a_good_file(tmp_path):
    (tmp_path / "wrong").write_text(SHOP + "[trial]")
    causes = {"wrong": "line 3", "shop=s3cret": "No such file", ".": "a folder"}
    for name, cause in causes.items():
        settings = shortened(to_stand_still=0.1) | {"EASTHAVEN_APPS": str(tmp_path / name)}
        line = refused("serve", "--port", 0, "--data-dir", tmp_path / "data", **settings)
        assert (cause in line, "s3cret" in line) == (True, False)


def test_a_file_that_is_still_being_written_is_not_used(tmp_path):
    (file := tmp_path / "apps.toml").write_text(SHOP)
    follower = Follower(file, threading.Event())
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(follower.first_settings, Settings())
        # Each part is a good file, and together they take longer than one must stand still.
        for app in "abc":
            time.sleep(0.8)
            with file.open("a") as growing:
                growing.write(f'[{app}]\nkeys = ["{app}"]\n')
        assert first.result().apps == {"shop", "a", "b", "c"}


class Operated(Service):
    """Its file is reached by way of a link to a folder, as Kubernetes has it."""

    def __init__(self, folder, text, **settings):
        self.file = folder / "apps.toml"
        self.file.symlink_to("..data/apps.toml")
        settings |= shortened(to_stand_still=0.2) | {"EASTHAVEN_APPS": str(self.file)}
        super().__init__(folder, workers=0, **settings)
        self.swap(text)

    def edit(self, text):
        self.file.write_text(text)

    def rename(self, text):
        (draft := self.folder / "draft").write_text(text)
        draft.replace(self.file.resolve())

    def swap(self, text):
        (version := self.folder / f"..{time.monotonic_ns()}").mkdir()
        (version / "apps.toml").write_text(text)
        (link := self.folder / "link").symlink_to(version)
        link.replace(self.folder / "..data")

    def statuses(self, headers):
        """Each request has a new connection, so that they spread over the processes."""
        url = f"{self.url}/v1/rules"
        return {requests.get(url, headers=headers, timeout=30).status_code for _ in range(8)}

    def comes_to_answer(self, headers, status):
        eventually(lambda: self.statuses(headers) == {status})


def test_a_key_is_replaced_and_an_app_removed_with_no_request_dropped(tmp_path):
    service = Operated(tmp_path, SHOP + TRIAL, EASTHAVEN_API_PROCESSES="2")
    seen, done = Counter(), threading.Event()

    def keep_asking():
        while not done.wait(0.1):
            seen.update(service.statuses(ON_TRIAL))

    with service, ThreadPoolExecutor(1) as thread:
        asking = thread.submit(keep_asking)
        try:
            service.session.headers.update(OF_THE_SHOP)
            game = Playing(service)
            service.edit('[shop]\nkeys = ["s3cret-1", "s3cret-3"]\n' + TRIAL)
            service.comes_to_answer(NEW, 200)
            old, new = (ApiKey(secret).label for secret in ("s3cret-1", "s3cret-3"))
            assert f"Keys:  in the log, shop has {old}; trial" in service.log
            eventually(lambda: f"has changed: shop has {old}, {new}; trial" in service.log)
            assert re.search(f"POST /v1/games 201 .* key={old} caller=shop\n", service.log)
            assert f" key={new} caller=shop\n" in service.log

            service.rename(TRIAL)
            for credentials in (OF_THE_SHOP, NEW, game.headers):
                service.comes_to_answer(credentials, 401)

            service.swap('[shop]\nkeys = ["s3cret-3"]\n' + TRIAL)
            service.comes_to_answer(game.headers, 200)
            assert game.read() == game.game
            assert service.statuses(OF_THE_SHOP) == {401}
        finally:
            done.set()
        asking.result()
        assert (seen.keys(), "s3cret" in service.log) == ({200}, False)


def test_the_last_good_file_stays_in_force_in_a_restarted_api_too(tmp_path):
    with Operated(tmp_path, SHOP, EASTHAVEN_API_PROCESSES="1") as service:
        service.session.headers.update(ON_TRIAL | {"Connection": "close"})
        service.edit(TRIAL)
        service.comes_to_answer(ON_TRIAL, 200)
        assert service.metrics()["apps_file_refused"] == 0

        service.edit(SHOP + "max_budget = 0")
        eventually(lambda: "EASTHAVEN_APPS, line 3: max_budget" in service.log)
        service.file.resolve().unlink()
        eventually(lambda: "No such file or directory. The last good file stays" in service.log)
        for with_its_master in (False, True):
            api = service.processes("gunicorn")
            victims = [each for each in api if with_its_master or not each.children()]
            for victim in victims:
                victim.kill()
            eventually(lambda victims=victims: all(map(is_gone, victims)))
            found = [service.statuses(each) for each in (ON_TRIAL, OF_THE_SHOP, {})]
            assert found == [{200}, {401}, {401}]
            assert service.metrics()["apps_file_refused"] == 1

        service.swap(TRIAL)
        eventually(lambda: service.metrics()["apps_file_refused"] == 0)


def test_a_nameless_key_that_has_data_is_named_at_the_next_restart(tmp_path):
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS="s3cret-3") as service:
        service.session.headers.update(NEW)
        game = Playing(service)
    with Operated(tmp_path, SHOP) as service:
        service.edit('[shop]\nkeys = ["s3cret-1", "s3cret-3"]\nmax_budget = 9')
        service.comes_to_answer(NEW, 200)
        assert "joins shop only at the next restart" in service.log
        assert service.get("/v1/rules", headers=NEW).json()["max_budget"] == 9
        found = [service.get(game.path, headers=each) for each in (NEW, game.headers, OF_THE_SHOP)]
        assert [answer.status_code for answer in found] == [200, 200, 404]
    with service:
        assert service.get(game.path, headers=OF_THE_SHOP).json() == game.game


def test_an_app_has_limits_of_its_own(tmp_path):
    limits = 'max_budget = 50\nmax_queued = 2\nmax_stored = "20KB"\n'
    settings = {"EASTHAVEN_MAX_BUDGET": "700", "EASTHAVEN_API_PROCESSES": "1"}
    with Operated(tmp_path, SHOP + TRIAL + limits, **settings) as service:
        service.session.headers.update(ON_TRIAL)
        game = Playing(service)
        rules = [service.get("/v1/rules", headers=h) for h in (OF_THE_SHOP, ON_TRIAL, game.headers)]
        assert [answer.json()["max_budget"] for answer in rules] == [700, 50, 50]
        assert service.post("/v1/solves", {"seed": 1, "budget": 51}).status_code == 422
        growing = service.submit("surveys", {"count": 1_000_000, "budget": 1})
        assert service.post("/v1/solves", {"seed": 1}).json()["request"]["budget"] == 50
        assert service.post("/v1/solves", {"seed": 1}).json()["code"] == "queue_full"
        for _ in range(3):
            assert service.post("/v1/solves", {"seed": 1, "budget": 51}, headers=OF_THE_SHOP).ok

        # These workers have no file.
        with service.more_workers(1):
            assert service.ended(growing)["error"]["code"] == "over_quota"
        new_work = [("solves", {"seed": "new"}), ("games", {}), ("deals", {"name": "new"})]
        for kind, body in new_work:
            refusal = service.post(f"/v1/{kind}", body).json()
            assert (refusal["code"], "max_stored" in refusal["detail"]) == ("over_quota", True)
            assert service.post(f"/v1/{kind}", body, headers=OF_THE_SHOP).ok
        assert game.play(["deal"])["version"] == 1

        service.delete(growing.replace("surveys", "jobs"))
        started = sum(service.post("/v1/games", {}).ok for _ in range(100))
        assert 0 < started < 100
        assert service.metrics()["app_stored_bytes", "trial"] == pytest.approx(20_480, abs=1000)
        service.edit(SHOP + TRIAL)
        eventually(lambda: service.post("/v1/games", {}).ok)
        assert_the_ledger_is_true(service.redis)
