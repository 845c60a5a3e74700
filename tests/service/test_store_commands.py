"""`easthaven store`."""

import gzip
import json
import stat

import pytest
from redis import Redis

from tests.support.first_release import leave_job
from tests.support.service import Service, eventually, free_port, own_redis, refused, run

KEY = {"Authorization": "Bearer key"}
SURVEY = {"count": 1200, "rules": "open", "budget": 2000}


def store(*arguments, **settings):
    done = run("store", *arguments, settings=settings)
    assert done.returncode == 0, done.stderr
    return done


def keyed_service(folder, **options):
    service = Service(folder, EASTHAVEN_API_KEYS="key", **options)
    service.session.headers.update(KEY)
    return service


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup from the middle of a survey, and what the service then answered."""
    folder = tmp_path_factory.mktemp("backed_up")
    with keyed_service(folder, workers=1) as service:
        solve = service.submit("solves", {"seed": 1})
        small = service.submit("surveys", {"count": 20, "player": "fair"})
        service.ended(solve), service.ended(small)
        paths = [solve, small, f"{small}/deals", "/v1/verdicts/1", "/v1/jobs?kind=solve"]
        answers = {path: service.get(path).text for path in paths}
        named = service.post("/v1/deals", {"name": "secret"}).json()
        survey = service.submit("surveys", SURVEY)
        eventually(lambda: service.get(survey).json()["result"])
        for worker in (workers := service.workers()):
            worker.suspend()
        request = service.get(solve).json()["request"]
        old = leave_job(service.redis, "review", request, claimed_by="old", lease=1000)
        said = store("backup", folder / "backup", "--data-dir", service.data_dir).stderr
        assert service.get(survey).json()["state"] == "running"
        for worker in workers:
            worker.resume()
        later = {survey: service.ended(survey)["result"]}
    assert "backing up" in said
    return folder / "backup", answers, named, later, old


def test_a_backup_restores_whole(backed_up, tmp_path):
    file, answers, named, later, old = backed_up
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "restoring" in store("restore", file, "--data-dir", tmp_path / "data").stderr
    with keyed_service(tmp_path) as service:
        assert {path: service.get(path).text for path in answers} == answers
        assert service.post("/v1/deals", {"name": "secret"}).json() == named
        assert {path: service.ended(path)["result"] for path in later} == later
        assert service.ended(old)["result"]["winnable_until"] == 0
        eventually(lambda: not service.redis.keys("easthaven:load:*"))
        assert all(service.redis.ttl(key) > 0 for key in service.redis.keys("easthaven:job:*"))

        again = run("store", "restore", file, "--data-dir", service.data_dir)
        assert (again.returncode, "has data already" in again.stderr) == (2, True)


def test_a_restore_that_is_cut_short_holds_the_service_until_it_is_done_again(backed_up, tmp_path):
    file, _, named, later, _ = backed_up
    url = f"redis://127.0.0.1:{(port := free_port())}"
    with own_redis(tmp_path, port), keyed_service(tmp_path, REDIS_URL=url) as service:
        service.redis.execute_command("ACL", "SETUSER", "hampered", "on", "nopass", "~*", "&*")
        service.redis.execute_command("ACL", "SETUSER", "hampered", "+@all", "-del")
        hampered = {"REDIS_URL": url.replace("//", "//hampered:any@")}
        assert run("store", "restore", file, settings=hampered).returncode == 1
        eventually(lambda: "run it again" in service.get("/readyz").text)
        assert service.post("/v1/deals", {"name": "new"}).status_code == 503
        store("restore", file, REDIS_URL=url)
        assert service.post("/v1/deals", {"name": "secret"}).json() == named
        assert {path: service.ended(path)["result"] for path in later} == later


def without_its_last_record(content):
    *lines, _, trailer = gzip.decompress(content).splitlines(keepends=True)
    return gzip.compress(b"".join([*lines, trailer]))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-1], "cut short"),
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: content[:20], "cut short"),
        (lambda content: content[:-200] + bytes(20) + content[-180:], "damaged"),
        (without_its_last_record, "damaged"),
        (lambda _: b"", "no backup"),
        (lambda _: b"REDIS0012", "redis/appendonly.aof"),
        (lambda _: gzip.compress(b'{"easthaven_backup": 1, "store_format": 2}\n'), "upgrade"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(backed_up, tmp_path, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil(backed_up[0].read_bytes()))
    done = run("store", "restore", tmp_path / "bad", "--data-dir", tmp_path / "data")
    assert (done.returncode, cause in done.stderr.splitlines()[-1]) == (2, True)
    assert not (tmp_path / "data").exists()


def test_a_failed_backup_leaves_the_last_one(tmp_path):
    (file := tmp_path / "backup").write_text("the last one")
    done = run("store", "backup", file, settings={"REDIS_URL": f"unix://{tmp_path}/none"})
    assert (done.returncode, "cannot be reached" in done.stderr) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the last one"]
    assert "holds no store" in refused("store", "backup", file, "--data-dir", tmp_path / "none")
    assert "folder is missing" in refused("store", "backup", tmp_path / "none/backup")


def counts(*arguments, **settings):
    found = json.loads(store("stats", "--json", *arguments, **settings).stdout)
    assert all((part["bytes"] > 0) == (part["keys"] > 0) for part in found["parts"])
    return {part["name"]: part["keys"] for part in found["parts"]}


def test_stats_and_prune_on_a_stopped_service(backed_up, tmp_path):
    store("restore", backed_up[0], "--data-dir", tmp_path)
    before = counts("--data-dir", tmp_path)
    assert (before["named deals"], before["jobs"], before["surveys' rows"]) == (1, 4, 2)
    pruned = store("prune", "--data-dir", tmp_path).stdout
    assert pruned == f"Dropped {before['verdicts']:,} verdict(s).\n" != "Dropped 0 verdict(s).\n"
    assert counts("--data-dir", tmp_path) == before | {"verdicts": 0}
    assert not any(b"easthaven:v:" in path.read_bytes() for path in tmp_path.glob("redis/app*/*"))
    assert "named deals" in store("stats", "--data-dir", tmp_path).stdout


def test_a_full_redis_can_be_measured_backed_up_and_pruned(backed_up, tmp_path):
    url = f"redis://127.0.0.1:{(port := free_port())}"
    with own_redis(tmp_path, port):
        store("restore", backed_up[0], REDIS_URL=url)
        Redis.from_url(url).config_set("maxmemory", 1)
        store("backup", tmp_path / "backup", REDIS_URL=url)
        store("prune", REDIS_URL=url)
        assert counts(REDIS_URL=url)["verdicts"] == 0
    sizes = [
        gzip.decompress(f.read_bytes()).count(b"\n") for f in (tmp_path / "backup", backed_up[0])
    ]
    assert sizes[0] == sizes[1]
