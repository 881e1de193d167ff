from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from blackjack.cards import RANKS
from blackjack.counting import indices as module
from blackjack.counting.depths import TAG_OF_VALUE
from blackjack.counting.hi_lo import fewest_to_deal, true_count
from blackjack.counting.indices import indices, strategy_for, strategy_if_solved
from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, EUROPEAN, INSURANCE_MOVES, SINGLE_DECK, TABLES, Move
from blackjack.solver.odds import evaluate, odds_of
from blackjack.solver.position import VALUES, position_from
from blackjack.solver.solution import HANDS
from blackjack.solver.strategy import CHART_ORDER, chart
from blackjack.training.grading import situation_of
from tests.blackjack.solver.references import reference


def counted_move(position, count):
    return strategy_for(position.rules).counted_move(position, count)


def by_name(rules):
    return {(play.hand, RANKS[play.upcard - 1], play.below, play.move): play.index for play in indices(rules)}


def test_the_published_indices_are_found():
    ours = by_name(CLASSIC)
    rows = reference("reference_indices.csv")
    misses = [abs(ours[row["hand"], row["upcard"], row["below"], row["move"]] - int(row["index"])) for row in rows]
    assert max(misses) <= 1
    assert misses.count(0) >= 14
    assert ours["16", "T", "hit", "stand"] == 0
    assert ours["7 7", "8", "hit", "split"] == 4


def test_longer_hands_keep_their_own_index_where_two_cards_surrender():
    assert by_name(CASINO)["16", "T", "hit", "stand"] == 0
    moves = [counted_move(position_from(CASINO, hand, 10), 0).move for hand in [(10, 6), (10, 4, 2), (2, 3, 4, 7)]]
    assert moves == [Move.SURRENDER, Move.STAND, Move.STAND]


def test_a_player_who_does_not_count_stands_on_a_long_sixteen_against_a_ten():
    moves = [strategy_for(CLASSIC).chart_move(position_from(CLASSIC, hand, 10)) for hand in [(10, 6), (10, 4, 2)]]
    assert moves == [Move.HIT, Move.STAND]


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_two_moves_have_one_index_and_the_counted_move_has_the_highest_value(rules):
    strategy = strategy_for(rules)
    choices = [(play.situation, frozenset((play.below, play.move))) for play in strategy.plays]
    assert len(choices) == len(set(choices))
    for hand, upcard, count in product([*set(HANDS) - {(1, 10)}, (2, 4, 10), (1, 2, 5)], VALUES, (-10, -1, 0, 4, 9)):
        position = position_from(rules, hand, upcard)
        evs = strategy.counted_evs(position, count)
        assert evs[strategy.counted_move(position, count).move] == max(evs.values())


@pytest.mark.parametrize(("decks", "count"), [(1, 2), (2, -3), (6, 0), (6, 5), (8, 3)])
def test_the_values_are_those_of_really_dealt_shoes(decks, count):
    """Neither move has a later choice, so an exact solve knows no more than a counter does."""
    rules, dealer = replace(CLASSIC, decks=decks), np.random.default_rng(1)
    position, out = position_from(rules, (10, 10), 6), np.bincount([10, 10, 6], minlength=11)[1:]
    left = np.array(position.unseen())
    depths = range(52 * decks - fewest_to_deal(decks) + 1)
    shoes = np.vstack([left - dealer.multivariate_hypergeometric(left, depth, 400) for depth in depths])
    shoes = shoes[[true_count(-shoe @ TAG_OF_VALUE, shoe.sum()) == count for shoe in shoes]]
    solved = [odds_of(position._replace(shoe=tuple(shoe + out)), None).ev for shoe in dealer.choice(shoes, 600)]
    evs = strategy_for(rules).counted_evs(position, count)
    for move in (Move.STAND, Move.DOUBLE):
        assert evs[move] == pytest.approx(np.mean([each[move] for each in solved]), abs=0.008)


def test_insurance_and_sixteen_against_a_ten_are_worth_most():
    plays = indices(CLASSIC)
    assert [(play.hand, play.upcard) for play in plays[:2]] == [("insurance", 1), ("16", 10)]
    assert [play.value for play in plays] == sorted((play.value for play in plays), reverse=True)


def test_indices_follow_the_rules():
    assert by_name(SINGLE_DECK)["insurance", "A", "decline", "insure"] < 3
    assert by_name(CASINO)["11", "A", "hit", "double"] < by_name(CLASSIC)["11", "A", "hit", "double"]
    assert {("15", "T", "hit", "surrender"), ("15", "T", "hit", "stand")} <= set(by_name(CASINO))
    assert {move for key in by_name(AFTER_HOURS) for move in key[2:]} == {"hit", "stand", "double"}
    assert {key[0] for key in by_name(EUROPEAN) if "double" in key} <= {"9", "10", "11"}


@pytest.mark.parametrize("rules", [CLASSIC, CASINO, EUROPEAN, SINGLE_DECK], ids=lambda rules: rules.name)
def test_the_counted_move_is_legal_and_changes_only_at_a_listed_index(rules):
    listed = {(play.situation.upcard, play.below, play.move, play.index) for play in indices(rules)}
    for hand in [*HANDS[1:], (2, 4, 10), (1, 2, 5)]:
        for upcard in VALUES:
            position = position_from(rules, hand, upcard)
            moves = {count: counted_move(position, count).move for count in range(-11, 12)}
            assert set(moves.values()) <= set(position.moves)
            changes = {(upcard, moves[count - 1], moves[count], count) for count in range(-10, 12)}
            if hand != (2, 2):  # where it is never split, it is played as a total that has no row
                assert {change for change in changes if change[1] != change[2]} <= listed


def test_at_a_count_of_zero_the_counted_move_is_close_to_the_best():
    for hand in HANDS:
        for upcard in VALUES:
            position = position_from(CASINO, hand, upcard)
            odds = evaluate(position)
            assert odds.ev[odds.best] - odds.ev[counted_move(position, 0).move] < 0.02


@pytest.mark.parametrize("rules", [CASINO, SINGLE_DECK], ids=lambda rules: rules.name)
def test_a_player_who_does_not_count_plays_the_chart(rules):
    strategy, drawn = strategy_for(rules), chart(rules)
    rows = {(7, 7): drawn.pairs[7], (8, 8): drawn.pairs[8], (6, 10): drawn.hard[16], (1, 7): drawn.soft[18]}
    for hand, row in rows.items():
        moves = [strategy.chart_move(position_from(rules, hand, upcard)) for upcard in CHART_ORDER]
        assert moves == [cell.best for cell in row]
    assert strategy.chart_move(position_from(rules, (5, 6), 1, INSURANCE_MOVES)) is Move.DECLINE


def test_the_counted_move_names_the_index_that_decided_it():
    two_cards, three = (position_from(CASINO, hand, 10) for hand in [(10, 5), (10, 3, 2)])
    for position, count, move, choices in [
        (two_cards, 5, Move.SURRENDER, (Move.HIT, Move.SURRENDER)),
        (three, 5, Move.STAND, (Move.HIT, Move.STAND)),
        (three, 1, Move.HIT, (Move.HIT, Move.STAND)),
    ]:
        counted = counted_move(position, count)
        assert (counted.move, counted.play.situation, counted.play[1:3]) == (move, situation_of(position), choices)
    assert counted_move(position_from(CASINO, (10, 9), 8), 3) == (Move.STAND, None)
    insuring = position_from(CASINO, (10, 9), 1, INSURANCE_MOVES)
    assert [counted_move(insuring, count).move for count in (2, 3, 40)] == [Move.DECLINE, Move.INSURE, Move.INSURE]


def test_a_set_is_worked_out_once_and_holds_up_no_other(monkeypatch):
    kept, worked, work_out = indices(CLASSIC), [], module._work_out
    monkeypatch.setattr(module, "_work_out", lambda rules: worked.append(rules) or work_out(rules))
    rules = replace(AFTER_HOURS, name="once", decks=1)
    assert strategy_if_solved(rules) is None
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(indices, [replace(rules, max_bet=limit) for limit in (1_000, 2_000, 3_000)]))
        with module._working_lock:
            assert pool.submit(indices, CLASSIC).result(timeout=10) is kept
    assert worked == [rules]
