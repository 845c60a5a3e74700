"""Bytes become text."""

import random

import pytest

from easthaven.reading.files import text_of
from tests.support.local import refused, run
from tests.support.saving import ENCODINGS


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_comes_back_as_it_was_written(encoding):
    chance = random.Random(encoding)
    letters = "Zoë Müller é€ß–“”1234,;{}<>:#" + ("♣→李я🂡" * (encoding != "cp1252"))  # noqa: RUF001
    for _ in range(300):
        text = "".join(chance.choices(letters, k=chance.choice([1, 3, 20, 600]))) + " 2C-2\r\n"
        if encoding != "cp1252" or "\ufffd" in text.encode(encoding).decode(errors="replace"):
            assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_empty_file_draws_no_warning(caplog, encoding):
    assert (text_of("".encode(encoding)), caplog.text) == ("", "")


def test_a_workbook_is_no_text_but_a_nul_spoils_only_its_line(tmp_path):
    (tmp_path / "log.xlsx").write_bytes(b"PK\x03\x04\x14\x00\x06\x00")
    assert "save it as plain text or as CSV" in refused("replay", 1, tmp_path / "log.xlsx")
    done = run("replay", "--batch", "-", input='{"seed": 1}\n\0\0\n{"seed": 2}\n')
    assert "2 legal and not won, 0 with an illegal move, 1 bad line(s)" in done.stderr
