"""A Redis that the operator runs: its users, and its fail-overs."""

import pytest
from redis import Redis

from harness.service import eventually, free_port, own_redis
from tests.support.local import LocalService, refused

NEEDED = ["~easthaven:*", "~rq:*", "&rq:*", "+@all"]


def user_with(port, rules):
    Redis(port=port).execute_command("ACL", "SETUSER", "app", "reset", "on", ">secret", *rules)
    return f"redis://app:secret@127.0.0.1:{port}"


@pytest.mark.parametrize("lacking", NEEDED)
def test_a_user_who_lacks_a_permission(tmp_path, lacking):
    with own_redis(tmp_path, port := free_port()):
        url = user_with(port, ["resetchannels", *(rule for rule in NEEDED if rule != lacking)])
        assert " ".join(NEEDED) in refused("worker", REDIS_URL=url)


def test_a_user_who_cannot_ask_whether_redis_evicts(tmp_path):
    with own_redis(tmp_path, port := free_port()):
        assert "+@all" in refused("worker", REDIS_URL=user_with(port, [*NEEDED, "-info"]))


def test_the_options_that_redis_url_may_have_do_no_harm(tmp_path):
    options = "db=2&protocol=2&socket_keepalive=true&health_check_interval=1&client_name=ours"
    with (
        own_redis(tmp_path, port := free_port()),
        LocalService(
            tmp_path, workers=1, REDIS_URL=f"redis://127.0.0.1:{port}?{options}"
        ) as service,
    ):
        assert service.result("surveys", {"count": 300, "budget": 9})["deals"] == 300
        assert service.get("/readyz").ok
        assert set(Redis(port=port).info("keyspace")) == {"db2"}


def test_a_database_that_is_not_there(tmp_path):
    with own_redis(tmp_path, port := free_port()):
        assert "no database" in refused("worker", REDIS_URL=f"redis://127.0.0.1:{port}/99")


def test_those_permissions_are_enough_and_their_loss_is_reported(tmp_path):
    with (
        own_redis(tmp_path, port := free_port()),
        LocalService(tmp_path, workers=1, REDIS_URL=user_with(port, NEEDED)) as service,
    ):
        assert service.result("surveys", {"count": 300, "budget": 9})["deals"] == 300
        user_with(port, [rule for rule in NEEDED if rule != "~rq:*"])
        eventually(lambda: " ".join(NEEDED) in service.log)
        assert "lacks a permission" in service.get("/readyz").json()["detail"]
        assert "secret" not in service.log


def test_after_a_fail_over_every_connection_follows_the_address(tmp_path):
    """A link stands for the name that a fail-over points at the new primary."""
    old, new, link = free_port(), free_port(), tmp_path / "primary.sock"
    (tmp_path / "new").mkdir()
    link.symlink_to("old.sock")
    with (
        own_redis(tmp_path, old, "--unixsocket", "old.sock", "--repl-diskless-sync-delay", "0"),
        own_redis(tmp_path / "new", new, "--unixsocket", "s", "--replicaof", "127.0.0.1", str(old)),
        LocalService(tmp_path, workers=1, REDIS_URL=f"unix://{link}") as service,
    ):
        named = service.post("/v1/deals", {"name": "before"}).json()
        eventually(lambda: Redis(port=new).keys("easthaven:*:name:*"))
        Redis(port=new).replicaof("NO", "ONE")
        link.unlink()
        link.symlink_to("new/s")
        Redis(port=old).replicaof("127.0.0.1", new)

        assert service.post("/v1/deals", {"name": "after"}).ok
        assert service.post("/v1/deals", {"name": "before"}).json() == named
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
        assert service.result("surveys", {"count": 300, "budget": 9})["deals"] == 300
        assert "Traceback" not in service.log
