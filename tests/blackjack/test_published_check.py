import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack.record import write_record
from blackjack.round import Wager, deal
from blackjack.rules import CLASSIC, SINGLE_DECK, Move
from blackjack.shoe import ShuffledShoe, commitment

PAGE = Path(__file__).parents[2] / "docs/fairness.md"
SCRIPT = re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


def checked(record):
    command = [sys.executable, "-I", "-c", SCRIPT]
    return subprocess.run(command, input=json.dumps(record), text=True, capture_output=True, check=True).stdout.split()


@pytest.mark.parametrize("rules", [CLASSIC, SINGLE_DECK, CLASSIC.changed(decks=2), CLASSIC.changed(decks=8)])
def test_the_ten_lines_deal_any_shoe_and_those_that_follow_it(rules):
    assert len([line for line in SCRIPT.splitlines() if line]) == 10
    seed_hash, *cards = checked(write_record(rules, b"s" * 32, "é", []))
    shoe = ShuffledShoe(b"s" * 32, "é", rules.decks)
    assert seed_hash == commitment(b"s" * 32)
    assert len(cards) >= 3 * 52
    assert cards == [shoe.card(index) for index in range(len(cards))]


def test_seven_seats_that_split_and_hit_outlast_one_deck():
    rules, longest = CLASSIC.changed(decks=1), 0
    for number in range(1_000):
        now = deal(rules, ShuffledShoe(number.to_bytes(32), "", 1), [Wager(100)] * 7)
        while legal := now.view.legal():
            now = now.play(next(move for move in (Move.SPLIT, Move.HIT, Move.DECLINE) if move in legal))
        longest = max(longest, now.dealt)
        if longest > 52:
            break
    assert longest > 52
