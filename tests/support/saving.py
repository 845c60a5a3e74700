"""Files as people and programs save them."""

import csv
import io

from easthaven.reading.files import text_of

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def saved(text, chance):
    return text.replace("\n", chance.choice(["\n", "\r\n"])).encode(chance.choice(ENCODINGS))


def reopened(text, chance):
    return text_of(saved(text, chance))


def as_csv(rows, chance):
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=chance.choice(",;\t"), quoting=quoting, lineterminator="\n")
    padding = [""] * chance.choice([0, 0, 2])
    for row in rows:
        writer.writerows([[*row, *padding]] + [["", *padding, ""]] * (chance.random() < 0.1))
    return text.getvalue()
