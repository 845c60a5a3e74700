"""A list of seeds or of decks gives its own deals, or a refusal."""

import csv
import json
import random

import pytest

import easthaven
from easthaven import InvalidInput
from easthaven.reading.lists import decks_in, seeds_in
from tests.support.local import refused, run
from tests.support.saving import as_csv, reopened

DECK = easthaven.deal(1).deck


def seeds_and_notes(text, prefix=""):
    notes = []
    return seeds_in(text, prefix, False, notes.append), "\n".join(notes)


@pytest.mark.parametrize(
    ("text", "seeds", "passed_over"),
    [
        ("January\nseed\n1\n25\n", "1 25", "'January'"),
        ("My deals, 2027\nGame\n1\n25\n", "1 25", "line 1: 'My deals, 2027'"),
        (
            "seed,outcome\nalpha,won\n25,lost\nseed,outcome\n7,won\n",
            "alpha 25 7",
            "'alpha' is a word",
        ),
        ("sep=;\n#;Seed;note\n1;25;easy, really\n", "25", "'sep='"),
        ("# seed, and more\n1 # easy, seed\nalpha\n7,\n", "1 alpha 7", "'alpha' is a word"),
        ("seed\n17\n25\nTotal\n", "17 25", "line 4: 'Total' was passed over"),
        ("who,seed\nAnn,4\nBob,30\nGrand total,34\n", "4 30", "'Grand total,34'"),
        ("who,seed\nAnn,10\nBob,20\nCy,30\n", "10 20 30", ""),
        ('"x"\n"cup-7"\n"cup-8"\n', "cup-7 cup-8", "line 1"),
        ('"","x"\n"1",40\n"2",50\n', "40 50", "line 1"),
        ('"seed"\t"who"\n"1"\t40\t"Ann"\n"2"\t50\t"Bob"\n', "40 50", ""),
        (",seed,who\n0,40,Ann\n1,50,Bob\n", "40 50", ""),
        ("why,seed\n#2 of the week,40\nquick,50\n", "40 50", ""),
        ('seed,why\n40,"so\n# very\nhard\n"\n50,quick\n', "40 50", ""),
        ("seed;score (won, lost, tied)\n40;1, 0, 2\n50;3, 1, 0\n", "40 50", ""),
        ("Cup of May\n\nGame seed, Winner\n40, Ann\n50, Bob\n", "40 50", "column 'Game seed'"),
        ('[40, "cup-7", 12345678901234567891]', "40 cup-7 12345678901234567891", ""),
        ("1\npysol:7\npysol:8", "1 pysol:7 pysol:8", ""),
        ("1, 2, pysol:7", "1 2 pysol:7", ""),
        ("cup-7\ncup-8\n40\n50\n", "cup-7 cup-8 40 50", ""),
        ("seed,rules\n25,open\n", "25", "--rules"),
        (
            "12345678901234500000\n12345678901234567891",
            "12345678901234500000 12345678901234567891",
            "",
        ),
        ("alpha\nNA\n1.0\nbeta\n", "alpha NA 1.0 beta", ""),
        ("pysol:7\n1\n", "pysol:7 1", ""),
        ("solvitaire:7\n1\n", "solvitaire:7 1", ""),
    ],
)
def test_a_list_of_seeds(text, seeds, passed_over):
    read, said = seeds_and_notes(text)
    assert read == seeds.split()
    assert (passed_over in said, bool(said)) == (True, bool(passed_over))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.0\n25.0", "line 1: '1.0'.*spreadsheet.*as JSON"),
        ("1\nNA\n#N/A\n25", "line 2: 'NA'"),
        ("NA\n1\n25", "line 1: 'NA'"),
        ("1\n#N/A\n25", "line 2: '#N/A'"),
        ("seed,outcome\n1,won\n#REF!,lost", "line 3: '#REF!'"),
        ("Game\n1\n1E+05", "line 3: '1E\\+05'"),
        ("seed\n7\n100.000", "line 3: '100.000'"),
        ('7\n"100,000"', "line 2: '100,000'"),
        ("7\n100,000", "line 2: it has several cells"),
        ("seed,outcome\n100,000,won", "line 2: it has 3 cells"),
        ("seed,outcome\n,won", "line 2: it has no seed"),
        ("1\nseed\n2", "line 1: it could be a deal or a title"),
        ("#1234-5678", "--prefix pysol:"),
        ("#1234-5678\n17", "line 1: .*--prefix pysol:"),
        ("seed,outcome\n#17,won\n25,lost", "line 2: .*--prefix pysol:"),
        ("seed,n\n17,1\n########,2", "line 3: it has no seed"),
        ("12345678901234500000\n98765432109876500000", "line 1: .*spreadsheet"),
        ('seed,note\n1,"open\n2,x', "line 2: it is no CSV"),
        ("seed\n", "empty"),
        ("label\ncup-7\ncup-8", "line 1: 'label' is unlike the rest"),
        ("0\ncup-7\ncup-8", "line 1: '0' is unlike the rest"),
        ("cup-7\ncup-8\n2", "line 3: '2' is unlike the rest"),
        ("40\n50\nend", "line 3: 'end' is unlike the rest"),
        ("who,seed\nAnn,4\nBob,30\nBoth,34", "line 4: 'Both,34' is unlike the rest"),
        ("who,seed\nAnn,4\nBob,30\n,17", "line 4: ',17' is unlike the rest"),
        ("0\npysol:7\npysol:8", "line 1: '0' is unlike the rest"),
        ("40-45", "looks like a range"),
        ("Game,Winner\n40,Ann\n50,Bob", "head the seeds' column `seed`"),
    ],
)
def test_a_list_that_could_be_other_seeds_is_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        seeds_and_notes(text)


@pytest.mark.parametrize("cell", ["700-705", "7000-7005", "705-700", "7 8", "700\u2013705", "7..9"])
def test_two_numbers_never_run_together(cell):
    for text, prefix in [(cell, "pysol:"), (f"pysol:{cell}", ""), (json.dumps([cell]), "pysol:")]:
        with pytest.raises(InvalidInput, match=r"range|several|no PySolFC game|one whole number"):
            seeds_and_notes(text, prefix)
    assert f"pysol:{cell}" in refused("deal", f"pysol:{cell}")


@pytest.mark.parametrize("seeds", [["40", "50", "end"], ["1.0", "2"], ["40-45"]])
def test_the_remedy_for_a_doubtful_seed_works(seeds):
    with pytest.raises(InvalidInput, match="give the list as JSON"):
        seeds_and_notes("\n".join(seeds))
    assert seeds_and_notes(json.dumps(seeds)) == (seeds, "")


def test_the_options_for_a_list_and_our_own_rows_as_one(tmp_path):
    def surveyed(option, text, *options):
        files = [option, "-", "--csv", tmp_path / "rows.csv", "--workers", 1]
        assert run("survey", *files, *options, input=text).returncode == 0
        text = (tmp_path / "rows.csv").read_text()
        return text, [row["seed"] for row in csv.DictReader(text.splitlines())]

    assert surveyed("--seeds", "Game\n1.0\nNA,7", "--as-written")[1] == ["Game", "1.0", "NA", "7"]
    rows, seeds = surveyed("--seeds", "7\n#1234-5678", "--prefix", "pysol:", "--include", "moves")
    assert seeds == ["pysol:7", "pysol:#1234-5678"] == surveyed("--seeds", rows)[1]
    rows, _ = surveyed("--decks", ",".join(DECK))
    assert surveyed("--decks", rows)[0] == rows
    assert "another deal" in run("solve", "1.0", "--budget", 1).stderr


def test_any_spreadsheet_of_seeds_or_decks_gives_its_column():
    for seed in range(200):
        chance, name = random.Random(seed), ("seed", "deck")[seed % 2]
        wanted = [str(chance.randrange(10**6)) for _ in range(chance.randrange(1, 5))]
        if name == "deck":
            wanted = [" ".join(easthaven.deal(each).deck) for each in wanted]
        cells = [each.replace(" ", chance.choice([" ", ",", ", "])) for each in wanted]
        before, after = (chance.randrange(3) for _ in range(2))
        others = ["3", 'Zoë\'s; "best", #1', "two\nlines"]
        rows = [[*["n", "who"][:before], chance.choice([name, name.title()]), *["x", "y"][:after]]]
        rows += [[*others[:before], cell, *others[-2:][:after]] for cell in cells]
        rows[:0] = [["Deals of January"], []] * chance.randrange(2)
        text = reopened(as_csv(rows, chance), chance)
        assert (decks_in(text, print) if seed % 2 else seeds_and_notes(text)[0]) == wanted, rows
