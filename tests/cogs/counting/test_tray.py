from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from blackjack.counting.drills import random_tray
from blackjack.rules import TABLES
from cogs.counting.pictures.tray import WIDTH, Marks, tray_png
from cogs.counting.service import CountAction
from db.counting import Step


def stack_height(png):
    """In pixels, from the red of the top card to the foot of the picture."""
    column = np.asarray(Image.open(BytesIO(png)).convert("RGB"))[:, WIDTH // 2]
    return len(column) - np.flatnonzero((column[:, 0] > 150) & (column[:, 1] < 80)).max()


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_each_half_deck_adds_the_same_height(decks):
    pictures = [tray_png(decks, cards) for cards in range(1, decks * 52, 26)]
    rises = np.diff([stack_height(each) for each in pictures])
    assert rises.min() >= 17 and np.ptp(rises) <= 2
    assert max(map(len, pictures)) < 20_000


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_a_tray_is_never_near_a_boundary_and_offers_only_possible_answers(rules, seeded_chance):
    for decks, discarded, question in (random_tray(seeded_chance, rules, typed=False) for _ in range(200)):
        assert abs(decks * 52 - discarded - 26 * question.right) <= 6
        assert question.right in question.choices and set(question.choices) <= set(range(1, 2 * decks + 1))


async def test_the_marks_go_as_the_player_improves_and_return_with_each_answer(ann):
    await ann.open(Step.TRAY)
    for marks in [Marks.NUMBERED] * 5 + [Marks.DECKS] * 5 + [Marks.NONE]:
        decks, discarded, question = ann.at
        assert ann.screen.with_picture().files[0][1] == tray_png(decks, discarded, marks)
        await ann.press(CountAction.SAY, question.right)
        truth = tray_png(decks, discarded, Marks.NUMBERED, f"{question.right / 2:g}")
        assert ann.screen.with_picture().files[0][1] == truth
        await ann.press(CountAction.NEXT)


async def test_later_misses_do_not_take_the_tray_out_of_the_shoe_which_never_tells_the_decks(ann):
    await ann.pass_the_tray()
    for _ in range(5):
        await ann.press(CountAction.SAY, ann.at.question.right + 1)
        await ann.press(CountAction.NEXT)
    await ann.open(Step.SHOE)
    while not ann.at.over:
        finished = [each for each in ann.at.rounds if each.view.finished]
        held = [hand.cards for each in finished for seat in each.view.seats for hand in seat.hands]
        assert ann.at.discarded == sum(map(len, held)) + sum(len(each.view.dealer) for each in finished)
        assert ann.screen.with_picture and "nseen" not in ann.words and "÷" not in ann.words
        await (ann.press(CountAction.BET, 3) if ann.at.betting else ann.act_in_shoe())
