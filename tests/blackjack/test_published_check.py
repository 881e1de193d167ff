import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from blackjack.record import write_record
from blackjack.round import Wager, deal
from blackjack.rules import CLASSIC, SINGLE_DECK, Move
from blackjack.shoe import ShuffledShoe, commitment
from bot.language import ENGLISH
from bot.ui.hands import TEXT_FACES
from cogs.fairness.screens import fair_screen
from cogs.fairness.service import Fairness, Proof

PAGE = Path(__file__).parents[2] / "docs/fairness.md"
SCRIPT = re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


def checked(record):
    command = [sys.executable, "-I", "-c", SCRIPT]
    return subprocess.run(command, input=json.dumps(record), text=True, capture_output=True, check=True).stdout.split()


@pytest.mark.parametrize("rules", [CLASSIC, SINGLE_DECK, replace(CLASSIC, decks=2), replace(CLASSIC, decks=8)])
def test_the_ten_lines_deal_any_shoe_and_those_that_follow_it(rules):
    assert len([line for line in SCRIPT.splitlines() if line]) == 10
    seed_hash, *cards = checked(write_record(rules, b"s" * 32, "é", []))
    shoe = ShuffledShoe(b"s" * 32, "é", rules.decks)
    assert seed_hash == commitment(b"s" * 32)
    assert len(cards) >= 3 * 52
    assert cards == [shoe.card(index) for index in range(len(cards))]


def longer_than_its_deck():
    """A seed, and its round at which seven seats split and hit."""
    for seed in (number.to_bytes(32) for number in range(1_000)):
        now = deal(replace(CLASSIC, decks=1), ShuffledShoe(seed, "", 1), [Wager(100)] * 7)
        while legal := now.view.legal():
            now = now.play(next(move for move in (Move.SPLIT, Move.HIT, Move.DECLINE) if move in legal))
        if now.dealt > 52:
            return seed, now
    raise AssertionError("no round outlasted one deck")


def test_the_attached_script_deals_a_round_that_outlasts_its_deck():
    seed, played = longer_than_its_deck()
    dealt = list(played.cards_dealt())
    proof = Proof(1, commitment(seed), write_record(played.view.rules, seed, "", []), played.view, 0, dealt)
    [(_, script)] = fair_screen(ENGLISH, Fairness("", "", None, proof), TEXT_FACES).files
    printed = subprocess.check_output([sys.executable, "-I", "-c", script], text=True)
    assert printed.split() == ["Hash:", commitment(seed), "Dealt:", *dealt]
