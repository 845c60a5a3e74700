"""Why the store refuses, and what to do about it.

The words are our own, since redis-py's would give away where Redis is, and quote keys and values.
"""

import re

import redis
from redis import RedisError
from redis.exceptions import AuthenticationError, NoPermissionError, OutOfMemoryError

UNREACHABLE = "Redis cannot be reached"
DISK_FULL = "the store's disk is full: free some room on it, and the service goes on by itself"
_NO_DATABASE = "Redis has no database with the number in REDIS_URL: correct it"
_NO_PERMISSION = (
    "the Redis user in REDIS_URL lacks a permission: give it `~easthaven:* ~rq:* &rq:* +@all`"
)


class UnknownFormat(RedisError):
    pass


class Unfit(RedisError):
    """This Redis cannot be relied on as it is. The message says what to change."""


class Evicted(RedisError):
    pass


class NoFreeConnection(RedisError):
    pass


class OverQuota(RedisError):
    pass


class OverTheLimit(OutOfMemoryError):
    pass


class DiskFull(redis.RedisError):
    pass


class Restoring(redis.RedisError):
    pass


class Migrating(redis.RedisError):
    pass


class MigratedMeanwhile(redis.RedisError):
    pass


class RestartedMeanwhile(redis.RedisError):
    pass


_RAISED_BY_SCRIPTS = {
    kind.__name__: kind
    for kind in (Restoring, Migrating, OverQuota, OverTheLimit, OutOfMemoryError)
}


def recognised(error: redis.RedisError) -> redis.RedisError:
    """Gives the error that a script has named to `refuse`, or else this very one."""
    named = re.match(r"REFUSED (\w+)", what_redis_said(error))
    return _RAISED_BY_SCRIPTS[named[1]]() if named else error


def explained(error: redis.RedisError) -> str | None:
    """Explains an error in plain words, or gives None for one that no operator should meet."""
    match recognised(error):
        case UnknownFormat() | Unfit():
            return str(error)
        case Restoring():
            return "a restore is under way; if it was cut short, run it again with the same file"
        case Migrating():
            return "the store has yet to be migrated, which `easthaven serve` does as it starts"
        case MigratedMeanwhile():
            return "the store was migrated in the middle of the backup: make the backup again"
        case RestartedMeanwhile():
            return "Redis restarted or failed over in the middle of the work: run the command again"
        case OverQuota():
            return (
                "the store is nearly full, and this app has more than its share of it: delete jobs "
                "with DELETE /v1/jobs/{id}, erase games, or wait until some expire"
            )
        case OverTheLimit():
            return (
                "the store is full of games, names and jobs: raise EASTHAVEN_STORE_LIMIT, or "
                "delete jobs with `easthaven jobs --delete`"
            )
        case OutOfMemoryError():
            return (
                "Redis is full: give it more memory, or delete jobs with `easthaven jobs --delete`"
            )
        case Evicted():
            return (
                "Redis has evicted keys, and games or jobs may be among them: set its "
                "`maxmemory-policy` to `noeviction`, and then restore a backup, or restart the "
                "service to go on without them"
            )
        case NoFreeConnection():
            return "every connection to Redis is busy: ask again shortly"
        case AuthenticationError():
            return "Redis refuses the login: check the password in REDIS_URL"
        case redis.ReadOnlyError():
            return "Redis is a read-only replica: REDIS_URL must lead to the primary"
        case redis.TimeoutError():
            return "Redis does not answer"
        case redis.ConnectionError():
            return UNREACHABLE
    if "DB index" in str(error):
        return _NO_DATABASE
    if _is_a_lack_of_permission(error):
        return _NO_PERMISSION
    return DISK_FULL if is_a_failed_disk(error) else None


def is_in_the_settings(error: redis.RedisError) -> bool:
    """Says whether the error comes from a setting, so that waiting cannot help."""
    is_known = isinstance(error, UnknownFormat | Unfit | AuthenticationError)
    return is_known or explained(error) in (_NO_PERMISSION, _NO_DATABASE)


def _is_a_lack_of_permission(error: redis.RedisError) -> bool:
    in_a_script = re.search("ACL failure|user executing the script", what_redis_said(error))
    return isinstance(error, NoPermissionError) or bool(in_a_script)


def is_a_failed_disk(error: redis.RedisError) -> bool:
    return isinstance(error, DiskFull) or "MISCONF" in what_redis_said(error)


def what_redis_said(error: redis.RedisError) -> str:
    """Gives Redis's own words, without the command that redis-py puts before a pipeline's error."""
    return str(error).rpartition("caused error: ")[2]
