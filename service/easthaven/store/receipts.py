"""A *receipt* says for a day what the request with an idempotency key has made.

The script that makes a thing stores its receipt, as "TIME,REQUEST'S DIGEST,OWN ID,THING'S ID".
"""

import secrets
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from redis import ResponseError

from easthaven.store import Store
from easthaven.store.connection import read_claimed
from easthaven.store.keys import app_key, short_digest
from easthaven.store.scripts import Argument, Scripts

RECEIPTS_LUA = Path(__file__).with_suffix(".lua")
_SCRIPTS = Scripts(RECEIPTS_LUA)


class KeyReused(Exception):
    pass


class KeyedRequest(NamedTuple):
    key: str  # the idempotency key, with all else that a repeat must share to count as one
    content: str
    credentials: str


class Receipt(NamedTuple):
    """A receipt as it was read, or a blank one. With no `key`, nothing is stored."""

    key: str = ""
    as_read: bytes = b""
    request: str = ""
    id: str = ""
    made: str = ""
    secret: str = ""  # is the same for each repeat, and cannot be worked out from the store

    def naming(self, made: str) -> list[Argument]:
        """Gives the arguments of `keep_receipt`."""
        return [self.key, self.as_read, f"{self.request},{self.id},{made}"]


NO_RECEIPT = Receipt()


class Receipts:
    """The receipts of one app."""

    def __init__(self, store: Store, app: str) -> None:
        self._redis, self._capacity, self._app = store.redis, store.capacity, app

    def read(self, asked: KeyedRequest) -> Receipt:
        """Raises KeyReused."""
        key = app_key(self._app, "receipt", short_digest(asked.key))
        request = short_digest(f"{asked.key}\n{asked.content}")
        [stored] = read_claimed(self._redis, key)
        _, first_request, own_id, made = (
            stored.decode().split(",") if stored else ("", request, secrets.token_hex(16), "")
        )
        if first_request != request:
            raise KeyReused(
                "this Idempotency-Key was used in the last 24 hours with another body or route: "
                "send a new key with each new request"
            )
        secret = sha256(f"{own_id}\n{asked.key}\n{asked.credentials}".encode()).hexdigest()
        return Receipt(key, stored or b"", request, own_id, made, secret)

    def keep(self, receipt: Receipt, made: str = "") -> None:
        """Stores the receipt of a request that has stored no job or game."""
        if receipt.key and not receipt.as_read:
            arguments = [self._capacity.allowance(), *receipt.naming(made)]
            _SCRIPTS.call(self._redis, "keep_receipt_alone", [], arguments)


def was_overtaken(error: ResponseError) -> bool:
    """Says whether a script has made nothing, because a racing request has used its key."""
    return "OVERTAKEN" in str(error)
