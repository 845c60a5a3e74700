"""`easthaven store`."""

import gzip
import json
import re
import stat
from io import BytesIO

import pytest
from redis import Redis

from easthaven.maintenance.backup_file import BadBackup, read_records
from easthaven.maintenance.backups import Restore
from easthaven.maintenance.records import kind_of
from harness.games import Playing
from harness.operations import OPERATIONS
from harness.service import eventually, free_port, own_redis
from harness.tables import DATA
from tests.support.local import LocalService, refused, run

KEY = {"Authorization": "Bearer key"}
HEADER = b'{"easthaven_backup": 1, "store_format": 1}\n'
SURVEY = {"count": 1200, "rules": "open", "budget": 2000}


def store(*arguments, **settings):
    done = run("store", *arguments, settings=settings)
    assert done.returncode == 0, done.stderr
    return done


def keyed_service(folder, **options):
    service = LocalService(folder, EASTHAVEN_API_KEYS="key", **options)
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
        queued = service.submit("reviews", {"seed": 1})
        game = Playing(service, name="secret", player="p")
        said = store("backup", folder / "backup", "--data-dir", service.data_dir).stderr
        assert service.get(survey).json()["state"] == "running"
        for worker in workers:
            worker.resume()
        later = {survey: service.ended(survey)["result"]}
    assert "backing up" in said
    return folder / "backup", answers, named, later, queued, game


def test_a_backup_restores_whole(backed_up, tmp_path):
    file, answers, named, later, queued, _ = backed_up
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "restoring" in store("restore", file, "--data-dir", tmp_path / "data").stderr
    with keyed_service(tmp_path) as service:
        assert {path: service.get(path).text for path in answers} == answers
        assert service.post("/v1/deals", {"name": "secret"}).json() == named
        assert {path: service.ended(path)["result"] for path in later} == later
        assert service.ended(queued)["result"]["winnable_until"] == 0
        eventually(lambda: not service.redis.keys("easthaven:load:*"))
        assert all(service.redis.ttl(key) > 0 for key in service.redis.keys("easthaven:job:*"))

        again = run("store", "restore", file, "--data-dir", service.data_dir)
        assert (again.returncode, "has data already" in again.stderr) == (2, True)


def test_a_restore_that_is_cut_short_holds_the_service_until_it_is_done_again(backed_up, tmp_path):
    file, _, named, later, _, game = backed_up
    url = f"redis://127.0.0.1:{(port := free_port())}"
    with own_redis(tmp_path, port), keyed_service(tmp_path, REDIS_URL=url) as service:
        service.redis.execute_command("ACL", "SETUSER", "hampered", "on", "nopass", "~*", "&*")
        service.redis.execute_command("ACL", "SETUSER", "hampered", "+@all", "-zadd")
        hampered = {"REDIS_URL": url.replace("//", "//hampered:any@")}
        assert run("store", "restore", file, settings=hampered).returncode == 1
        assert "run it again" in service.get("/readyz").text
        answered = {
            each.name
            for each in OPERATIONS
            if each.send(service, game.id if "game" in each.path else "0" * 32).status_code != 503
        }
        needing_no_store = {"get_rules", "get_deal", "replay", "replay_batch", "hint"}
        assert answered == needing_no_store | {"get_health", "get_metrics"}
        assert service.get(game.path, headers=game.headers).status_code == 503
        assert service.post("/v1/games", {"name": "secret", "player": "p"}).status_code == 503
        other = run("store", "restore", DATA / "backup-1.gz", settings={"REDIS_URL": url})
        assert (other.returncode, "with the same file" in other.stderr) == (1, True)
        store("restore", file, REDIS_URL=url)
        assert service.get(game.path, headers=game.headers).json() == game.game
        assert service.post("/v1/deals", {"name": "secret"}).json() == named
        assert {path: service.ended(path)["result"] for path in later} == later


def without_its_last_record(content):
    *lines, _, trailer = gzip.decompress(content).splitlines(keepends=True)
    return gzip.compress(b"".join([*lines, trailer]))


def with_a_last_record(content, record):
    *lines, _ = gzip.decompress(content).splitlines()
    lines += [json.dumps(each).encode() for each in (record, {"records": len(lines)})]
    return gzip.compress(b"\n".join(lines))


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
        (lambda _: gzip.compress(b'{"easthaven_backup": 1, "store_format": 4}\n'), "upgrade"),
        (lambda _: gzip.compress(b"[" * 5000), "no backup"),
        (lambda _: gzip.compress(HEADER + b"[" * 100_000), "line 2"),
        (lambda _: gzip.compress(HEADER + b" " * 2**27, compresslevel=1), "line 2"),
        (lambda content: with_a_last_record(content, ["easthaven:format", 0, "9"]), "no record"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(backed_up, tmp_path, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil(backed_up[0].read_bytes()))
    done = run("store", "restore", tmp_path / "bad", "--data-dir", tmp_path / "data")
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (2, True)
    assert not (tmp_path / "data").exists()


def spoilt_forms_of(key, lifetime, value):
    for bad in (-1, 1.5, "7", True, None, 10**18, float("inf")):
        yield key, bad, value
    yield f"other:{key}", lifetime, value
    for bad in ([], 7, None, "\u20ac", "? !", {"a": "b"} if isinstance(value, str) else "a"):
        yield key, lifetime, bad
    if ":game:" in key and isinstance(value, str):
        for old, new in [
            ('"playing"|"won"|"resigned"|"lost"', '"dozing"'),
            ('"runs |"r[ak][ak]0', '"walks '),
            (r"\[1", "[-1"),
        ]:
            spoilt, changes = re.subn(old, new, value, count=1)
            assert changes, (old, value)
            yield key, lifetime, spoilt
        yield key, lifetime, "[" * 100_000
    if isinstance(value, dict) and "request" in value:
        yield key, lifetime, {name: part for name, part in value.items() if name != "kind"}
        for bad in ({"state": "lost"}, {"kept": "long"}, {"request": "[]"}, {"created": "now"}):
            yield key, lifetime, value | bad


def test_every_kind_of_record_is_checked(backed_up):
    def count_of(*records):
        content = gzip.compress(HEADER + b"{}")
        for record in records:
            content = with_a_last_record(content, record)
        return Restore(read_records(BytesIO(content)), 1, BytesIO()).count

    samples = {}
    for file in (DATA / "backup-56137f7.gz", backed_up[0]):
        for record in map(json.loads, gzip.decompress(file.read_bytes()).splitlines()[1:-1]):
            kind = kind_of(record[0].encode("latin-1")) or record[0].split(":")[1]
            samples[file, kind + ":tokens" * record[0].endswith(":tokens")] = record
    assert count_of(*samples.values()) == len(samples) == 17
    for kind, record in samples.items():
        for spoilt in spoilt_forms_of(*record):
            with pytest.raises(BadBackup, match="line 3 "):
                count_of(samples[file, "totals"], spoilt)
                pytest.fail(f"a spoilt {kind} was taken: {spoilt}")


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
