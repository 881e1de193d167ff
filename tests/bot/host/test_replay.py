"""blackjack-bot replay."""

import json

import pytest

from tests.bot.host.command_line import run

RECORD = {
    "table": "classic",
    "hit_soft_17": True,
    "cards": ["8s", "6h", "8d", "Kc", "3h", "Td", "9s", "7c"],
    "seats": [{"bet": 50, "balance": 1000, "moves": ["split", "double", "stand"]}],
}


REPORT = {
    "finished": True,
    "legal": [],
    "dealer": ["6h", "Kc", "7c"],
    "seats": [
        {
            "net": 150,
            "hands": [
                {"cards": ["8s", "3h", "9s"], "bet": 100, "result": "win"},
                {"cards": ["8d", "Td"], "bet": 50, "result": "win"},
            ],
        }
    ],
}


def seat(**changes):
    return {"seats": [RECORD["seats"][0] | changes]}


def replayed(*lines):
    result = run("replay", "-", "--json", stdin="\n".join(lines))
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_replay_gives_the_documented_report():
    assert replayed(json.dumps(RECORD)) == (0, [REPORT])


def test_replay_for_a_person():
    assert (
        "8♠ 3♥ 9♠ (20), bet 100 · won. The dealer busts. Return 200, net +100."
        in run("replay", "-", stdin=json.dumps(RECORD)).stdout
    )


def test_replay_reads_records_as_people_save_them():
    untidy = RECORD | seat(bet=50.0, moves=["SPLIT", " Double", "stand "])
    untidy |= {"table": " Classic", "note": "x", "cards": ["8S", "6♥", " 8d", "kc", "3h", "10d", "9s", "7c"]}
    assert replayed("\ufeff" + json.dumps(untidy) + "\r", "  ", "", json.dumps(RECORD)) == (0, [REPORT, REPORT])


def test_an_unfinished_replay_shows_only_the_upcard():
    _, [report] = replayed(json.dumps({"seed": "00" * 32, "phrase": "luck", "seats": [{"bet": 10}]}))
    assert (report["finished"], report["dealer"], report["legal"]) == (False, ["5d"], ["hit", "stand", "double"])
    assert report["seats"] == [{"net": None, "hands": [{"cards": ["6d", "Kd"], "bet": 10, "result": None}]}]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (seat(moves=["surrender"]), "not at this table"),
        (seat(moves=["split", "double", "stand", "hit"]), "round over"),
        (seat(moves=["fold"]), "fold"),
        (seat(balance=60), "too few chips"),
        (seat(balance=40), "more than the balance"),
        (seat(bet=12.5), "whole number"),
        (seat(bet=501), "10 to 500"),
        (seat(bet=True), "bet"),
        (seat(bet=1e300), "bet"),
        ({"seats": []}, "1 to 7 seats"),
        ({"seats": RECORD["seats"] * 8}, "1 to 7 seats"),
        ({"table": "vegas"}, "no table 'vegas'"),
        ({"cards": ["8s", "6h"]}, "ran out"),
        ({"cards": ["1x"]}, "not a card"),
        ({"seed": "00" * 32}, "not both"),
        ({"cards": None, "seed": "abc"}, "64 hexadecimal"),
        ({"decks": 9}, "1 to 8 decks"),
        ({"decks": True}, "decks: give a number, not true"),
        (seat(Balance=60), "did you mean 'balance'"),
        ({"note": "x" * 70_000}, "at most 65,536"),
        ("{", "one line of JSON"),
        ("[" * 5_000, "JSON"),
        ("[]", "object"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_names_its_cause_and_the_rest_still_play(bad, cause):
    status, [error, good] = replayed(bad if isinstance(bad, str) else json.dumps(RECORD | bad), json.dumps(RECORD))
    assert (status, good) == (1, REPORT)
    assert cause in error["error"]


def test_a_key_that_resembles_none_changes_nothing_but_gets_a_warning():
    clean = run("replay", "-", "--json", stdin=json.dumps(RECORD))
    noted = run("replay", "-", "--json", stdin="\n" + json.dumps(RECORD | {"note": "mine"}))
    assert (noted.exit_code, noted.stdout, clean.stderr) == (0, clean.stdout, "")
    assert noted.stderr == "Line 2: warning: ignored unknown keys: ['note']\n"


def test_a_misspelt_key_is_an_error_and_not_a_warning():
    result = run("replay", "-", stdin=json.dumps(RECORD | {"hit_soft17": False}))
    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout == "Line 1: error: there is no key 'hit_soft17'; did you mean 'hit_soft_17'?\n"
