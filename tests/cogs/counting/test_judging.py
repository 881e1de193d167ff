"""How the shoe judges moves and bets, and what it says about them."""

import math
import re

import pytest

from blackjack.counting import practice_shoe
from blackjack.counting.indices import strategy_for
from blackjack.counting.judging import Count
from blackjack.counting.practice_shoe import PLAYER, ShoeLog
from blackjack.round import steps
from blackjack.rules import SINGLE_DECK, Move
from blackjack.solver.odds import evaluate
from blackjack.solver.position import from_shoe, position_of
from cogs.counting.service import MISSED_DEVIATIONS, CountAction
from db.counting import Step
from tests.cogs.counting.learner import ANN


async def play(ann, table, *moves):
    await ann.open(Step.SHOE, table)
    await ann.press(CountAction.BET, 1)
    for move in moves:
        await ann.press(CountAction.MOVE, move)
    return ann.at.rounds[-1].moves[-1]


async def test_standing_on_7_5_4_against_a_ten_is_right_when_the_cards_left_favour_it(ann, stack):
    stack("9 9 7 T  8 8 5 9  4")
    move = await play(ann, "single-deck", Move.HIT, Move.STAND)
    assert (move.passed, move.missed, move.cost) == (True, None, 0)
    assert "❌" not in ann.words
    assert await ann.database.read(MISSED_DEVIATIONS.count, ANN.player_id) == 0
    await ann.press(CountAction.END)
    assert "Moves: 2 of 2 right" in ann.words


async def test_insurance_is_right_when_over_a_third_of_the_cards_left_are_tens_whatever_the_count(ann, stack):
    stack("9 9 7 A  8 8 7 9")  # 16 tens among 45 cards, at a count of -1
    move = await play(ann, "single-deck", Move.INSURE)
    assert (move.right, move.passed, move.missed) == (Move.DECLINE, True, None)
    assert "Take insurance is right" in ann.words and "count alone says No insurance" in ann.words


def test_in_random_shoes_no_exactly_best_move_is_wrong_and_each_has_a_cost(seeded_chance):
    strategy, against_the_count = strategy_for(SINGLE_DECK), 0
    for _ in range(150):
        log, seed = ShoeLog(SINGLE_DECK.spelling), seeded_chance.randbytes(32)
        while not log.ended:
            log = practice_shoe.after_bet(seeded_chance, log, seed, strategy, 1)
            while not (view := practice_shoe.replayed(log, seed)[-1].now.view).finished:
                log = practice_shoe.after_move(seeded_chance, log, seed, strategy, seeded_chance.choice(view.legal()))
        seen = practice_shoe.view_of(log, seed, strategy, by_eye=False).rounds
        for (entry, shoe, start, _), each in zip(practice_shoe.replayed(log, seed), seen, strict=True):
            views = [before.view for before, seat, _, _ in steps(start, entry.moves) if seat == PLAYER]
            for view, move in zip(views, each.moves, strict=True):
                assert math.isfinite(move.cost) and move.cost >= 0
                if (
                    move.count.unseen >= 12
                    and move.said is evaluate(from_shoe(position_of(view, PLAYER), shoe.left())).best
                ):
                    assert move.passed and not move.missed and move.cost == pytest.approx(0)
                    against_the_count += move.said is not move.right
    assert against_the_count


def test_by_eye_the_decks_may_round_either_way_only_near_a_boundary():
    assert Count(6, 92).fair_trues(by_eye=True) == {3, 4}
    assert Count(6, 92).fair_trues(by_eye=False) == Count(6, 104).fair_trues(by_eye=True) == {3}


async def test_the_report_parts_play_from_luck(ann, stack):
    stack("9 9 T 6  9 9 T T  T T")  # doubling 20 against a 6 gives up about 2.4 bets
    move = await play(ann, "classic", Move.DOUBLE)
    await ann.press(CountAction.END)
    assert move.cost == pytest.approx(24, abs=0.5)
    assert re.search(r"Net units: −2\.\nPlay: your moves gave up 2\.4, .*\nLuck: the rest, \+0\.4,", ann.words)


async def test_doubling_every_hand_is_blamed_on_the_play(ann):
    await ann.open(Step.SHOE)
    while not ann.at.over:
        if ann.at.playing and Move.DOUBLE in ann.at.rounds[-1].view.legal():
            await ann.press(CountAction.MOVE, Move.DOUBLE)
        else:
            await ann.act_in_shoe()
    figures = re.search(
        r"Net units: (\S+)\.\nPlay: .* up (\S+), .*\nLuck: the rest, (\S+),", ann.words.replace("−", "-")
    )
    net, given_up, luck = map(float, figures.groups())
    assert given_up > 3 and net == pytest.approx(luck - given_up)


async def test_new_rules_are_announced_at_every_point_of_a_shoe_and_after_it(ann):
    await ann.open(Step.SHOE, "single-deck")
    while not ann.at.over:
        await ann.act_in_shoe()
        await ann.open(table="casino")
        assert "The next shoe has the new rules: Casino" in ann.words
        await ann.open(table="single-deck")
    await ann.open(table="casino")
    await ann.press(CountAction.NEXT)
    assert "Casino" in ann.words and "next shoe" not in ann.words
    await ann.open(Step.TRUE, "european")
    assert "You now count under these rules: European" in ann.words


async def test_the_report_does_not_deny_a_deviation_that_the_cards_left_overruled(ann, stack):
    stack("2 3 T A  5 6 4 7  T T 5")
    move = await play(ann, "single-deck", Move.DECLINE)
    assert move.deviates and move.passed
    while not ann.at.betting:
        await ann.act_in_shoe()
    await ann.press(CountAction.END)
    assert "called for none" not in ann.words


async def test_a_move_may_follow_the_tray_alone_which_lacks_the_cards_on_the_table(ann, stack):
    await ann.pass_the_tray()
    stack("T T 9 2  8 8 8 3  2 4 6    5 5 K 4  6 6 Q 9  7 7")  # 11 cards in the tray, and 9 more in sight
    await play(ann, "single-deck", Move.STAND)
    move = await play(ann, "single-deck", Move.STAND)
    assert (move.count, move.right, move.favoured, move.passed) == (Count(6, 32), Move.SPLIT, False, True)
