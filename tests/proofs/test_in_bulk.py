"""`easthaven prove` of many deals, and `easthaven check` of what it prints."""

import json

import pytest

import easthaven
from harness.service import run_apart
from tests.support.local import run

MANY = ["--count", 12, "--prefix", "solvitaire:", "--rules", "pysol", "--json"]
NO_WHOLE_DEALS = "of those name no seed or deck, or start after some moves"


@pytest.fixture(scope="module")
def printed():
    done = run_apart("prove", *MANY, "--workers", 2)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def answers(printed):
    return list(map(json.loads, printed.stdout.splitlines()))


def checked(content, folder):
    file = folder / "proofs.json"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    done = run("check", file, "--workers", 1)
    return done.returncode, done.stdout.splitlines()


def as_lines(answers):
    return "".join(f"{json.dumps(answer)}\n" for answer in answers)


def summary(proofs, solutions, failed=0, undecided=0, rules="pysol", remarks=()):
    counts = (
        f"{proofs} proof(s) and {solutions} solution(s) hold, {failed} do not, "
        f"and {undecided} game(s) are undecided"
    )
    holding = [f"{proofs + solutions} hold under {rules}"] if proofs + solutions else []
    return [*holding, *remarks, counts]


def counts_in(answers):
    verdicts = [answer["verdict"] for answer in answers]
    return verdicts.count("unwinnable"), verdicts.count("winnable")


def test_each_line_is_what_one_deal_alone_gives(printed, answers):
    assert [answer["seed"] for answer in answers] == [f"solvitaire:{n}" for n in range(1, 13)]
    for answer in answers:
        alone = easthaven.prove(answer["seed"], rules="pysol")
        assert (answer["proof"], answer["solution"]) == (alone.proof, alone.solution)
    lost, won = counts_in(answers)
    assert min(lost, won) >= 2
    assert f"{won} winnable, {lost} unwinnable, 0 undecided under pysol" in printed.stderr


def test_seeds_lists_and_decks_can_all_be_checked(tmp_path):
    (tmp_path / "seeds.csv").write_text("seed,note\n25,lost\n1,won\n")
    (tmp_path / "decks").write_text("\n".join(" ".join(easthaven.deal(n).deck) for n in (25, 1)))
    (tmp_path / "moves").write_text("deal")
    for games in [25, 1], ["--seeds", "seeds.csv"], ["--decks", "decks"]:
        proved = run("prove", *games, "--json", cwd=tmp_path).stdout
        assert run("check", "-", input=proved).stdout.splitlines() == summary(1, 1, rules="classic")
    proved = run("prove", 25, 1, "--moves", "moves", "--rules", "loose", "--json", cwd=tmp_path)
    expected = summary(0, 2, rules="loose", remarks=[f"2 {NO_WHOLE_DEALS}"])
    assert run("check", "-", input=proved.stdout).stdout.splitlines() == expected


@pytest.mark.parametrize(
    "saved",
    [
        lambda answers: as_lines(answers).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda answers: as_lines(answers).encode("utf-16"),
        lambda answers: b"".join(as_lines([answer]).encode("utf-8-sig") for answer in answers),
        lambda answers: json.dumps(answers, indent=2),
    ],
    ids=["Notepad", "PowerShell", "joined files", "an array"],
)
def test_the_output_as_people_save_it(saved, answers, tmp_path):
    assert checked(saved(answers), tmp_path) == (0, summary(*counts_in(answers)))


def test_each_that_fails_is_named_and_stops_no_other(answers, tmp_path):
    lost = next(answer for answer in answers if answer["proof"])
    won = next(answer for answer in answers if answer["solution"])
    table = easthaven.deal(won["seed"]).deck
    columns = [{"down": table[n:14:7], "up": [table[14 + n]]} for n in range(7)]
    false_proof = lost["proof"] | {"table": {"columns": columns, "stock": table[21:]}}
    faults = {
        "leads to another": lost | {"seed": won["seed"]},
        "its easier game can be won": won | {"verdict": "unwinnable", "proof": false_proof},
        "it says 'unwinnable'": lost | {"proof": None},
        "it says 'lost'": lost | {"verdict": "lost"},
        "it does not win": won | {"solution": won["solution"][:-1]},
        "its solution fails": won | {"seed": lost["seed"]},
        "give exactly one of seed": won | {"seed": None},
        "an answer is a JSON object": [],
    }
    undecided = won | {"verdict": "undecided", "solution": None}
    text = as_lines([*faults.values(), lost, won, undecided]) + json.dumps(lost)[:99]
    status, (*complaints, cut_short, holding, counts) = checked(text, tmp_path)
    assert (status, [holding, counts]) == (1, summary(1, 1, len(faults) + 1, 1))
    for number, (cause, complaint) in enumerate(zip(faults, complaints, strict=True), start=1):
        assert complaint.startswith(f"line {number}") and cause in complaint
    assert f"seed '{won['seed']}'" in complaints[0]
    assert cut_short.startswith(f"line {len(faults) + 4}: it is not one JSON value")


def test_the_counts_cannot_pass_for_more_deals_than_were_shown(answers, tmp_path):
    lost = next(answer for answer in answers if answer["proof"])
    won = next(answer for answer in answers if answer["solution"])
    respelt = won | {"seed": won["seed"].replace(":", ":0")}
    classic = json.loads(run("prove", 25, "--json").stdout)
    text = as_lines([lost, lost["proof"], won, respelt, classic | {"seed": None}])
    assert checked(text, tmp_path)[1][:-1] == [
        "4 hold under pysol",
        "1 hold under classic",
        f"2 {NO_WHOLE_DEALS}",
        "2 of those repeat an earlier game",
    ]


def test_jobs_are_checked_like_lines(answers, tmp_path):
    def job(answer):
        request = {name: answer[name] for name in ("seed", "rules", "moves")}
        result = {name: value for name, value in answer.items() if name not in request}
        return {"state": "done", "request": request, "result": result}

    assert checked(as_lines(map(job, answers)), tmp_path) == (0, summary(*counts_in(answers)))


def test_a_proof_that_is_labelled_a_win_is_refused(answers, tmp_path):
    lost = next(answer for answer in answers if answer["proof"])
    assert checked(json.dumps(lost | {"verdict": "winnable"}), tmp_path) == (2, [])


def test_seeds_are_spelt_as_for_one_deal():
    lines = run("prove", "--count", 2, "--prefix", "Solvitaire: ", "--json").stdout.splitlines()
    assert [json.loads(line)["seed"] for line in lines] == ["solvitaire:1", "solvitaire:2"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([1, 25, "--moves", "-"], "for seed '25', move 1 (2C-2) is illegal"),
        ([1, 25, "--prefix", "solvitaire:"], "--prefix and --first-seed are not for SEED"),
        (["solvitaire", 7], "write solvitaire:N"),
    ],
)
def test_a_slip_is_named(arguments, cause):
    assert cause in run("prove", *arguments, input="2C-2").stderr


def test_a_file_that_shows_nothing_does_not_pass(tmp_path):
    undecided = run("prove", 1, 2, "--budget", 1, "--json").stdout
    assert checked(undecided, tmp_path) == (1, summary(0, 0, undecided=2))
    for content in "", "[]", run("prove", 25, 1).stdout, run("prove", 1, "--json").stdout:
        assert checked(content, tmp_path) == (2, [])
