from dataclasses import replace

import pytest

from blackjack.cards import Total
from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, EUROPEAN, SINGLE_DECK, Move
from blackjack.solver.odds import evaluate
from blackjack.solver.position import ImpossibleHand, position_from
from blackjack.solver.strategy import CHART_ORDER, Cell, chart, house_edge, odds_of_total

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


def letters(row):
    return "".join(LETTERS[cell.best] for cell in row)


# From Eric Farmer's analyser 7.6, as is reference_evs.csv.
@pytest.mark.parametrize(("rules", "percent"), [(AFTER_HOURS, 0.971414), (CLASSIC, 0.156640), (CASINO, 0.527192)])
def test_house_edges(rules, percent):
    assert house_edge(rules) == pytest.approx(percent, abs=1e-4)


def test_fewer_decks_help_the_player_and_hitting_soft_17_helps_the_house():
    one, eight = (house_edge(replace(AFTER_HOURS, decks=decks)) for decks in (1, 8))
    assert one < house_edge(AFTER_HOURS) < eight < house_edge(replace(AFTER_HOURS, decks=8, hit_soft_17=True))


def test_the_chart_has_the_well_known_rows():
    classic, casino = chart(CLASSIC), chart(CASINO)
    assert letters(classic.hard[11]) == "DDDDDDDDDH"
    assert letters(casino.hard[11]) == "DDDDDDDDDD"
    assert letters(classic.hard[12]) == "HHSSSHHHHH"
    assert letters(casino.hard[16]) == "SSSSSHHRRR"
    assert letters(classic.soft[18]) == "SDDDDSSHHH"
    assert letters(classic.pairs[9]) == "PPPPPSPPSS"
    assert letters(casino.pairs[8]) == "PPPPPPPPPR"


def test_the_chart_follows_the_rules():
    european = chart(EUROPEAN)
    assert letters(european.hard[11]) == "DDDDDDDDHH"
    assert letters(european.soft[18]) == "SSSSSSSHHH"
    assert letters(european.pairs[8]) == "PPPPPPPPHH"
    assert letters(european.pairs[1]) == "PPPPPPPPPH"
    assert letters(chart(replace(EUROPEAN, surrender=True)).hard[14]) == "SSSSSHHHRH"
    assert letters(chart(replace(CLASSIC, double_on="10-11")).hard[9]) == "HHHHHHHHHH"
    assert letters(chart(CLASSIC).pairs[4]) == "HHHPPHHHHH"
    assert letters(chart(replace(CLASSIC, double_after_split=False)).pairs[4]) == "HHHHHHHHHH"
    assert letters(chart(SINGLE_DECK).hard[8]) == "HHHDDHHHHH"


def test_a_double_or_a_surrender_says_what_to_do_otherwise():
    casino, six, ace = chart(CASINO), CHART_ORDER.index(6), CHART_ORDER.index(1)
    assert casino.soft[18][six] == Cell(Move.DOUBLE, Move.STAND)
    assert casino.soft[17][six] == Cell(Move.DOUBLE, Move.HIT)
    assert casino.hard[17][ace] == Cell(Move.SURRENDER, Move.STAND)
    assert casino.pairs[8][ace] == Cell(Move.SURRENDER, Move.SPLIT)
    assert casino.pairs[8][six] == Cell(Move.SPLIT, None)


def test_the_rows_depend_on_whether_the_table_splits():
    classic, unsplit = chart(CLASSIC), chart(AFTER_HOURS)
    assert (list(classic.hard), list(classic.soft)) == ([*range(5, 21)], [*range(13, 21)])
    assert list(classic.pairs) == [*range(2, 11), 1]
    assert (list(unsplit.hard), list(unsplit.soft), unsplit.pairs) == ([*range(4, 21)], [*range(12, 21)], {})


def test_a_total_is_the_average_of_its_hands_as_often_as_they_are_dealt():
    ways = {(6, 10): 2 * 24 * 96, (7, 9): 2 * 24 * 24, (8, 8): 24 * 23}
    hit = sum(count * evaluate(position_from(CASINO, hand, 5)).ev[Move.HIT] for hand, count in ways.items())
    odds = odds_of_total(CASINO, Total(16, False), 5)
    assert odds.ev[Move.HIT] == pytest.approx(hit / sum(ways.values()), abs=1e-12)
    assert set(odds.ev) == {Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER}


@pytest.mark.parametrize("rules", [CASINO, EUROPEAN])
def test_a_total_gets_the_move_of_the_chart(rules):
    drawn = chart(rules)
    for soft, rows in ((False, drawn.hard), (True, drawn.soft)):
        for points, row in rows.items():
            best = [odds_of_total(rules, Total(points, soft), upcard).best for upcard in CHART_ORDER]
            assert best == [cell.best for cell in row]


@pytest.mark.parametrize("soft", [False, True])
def test_a_total_of_21_is_no_blackjack(soft):
    assert dict(odds_of_total(CLASSIC, Total(21, soft), 10).ev) == {Move.STAND: pytest.approx(0.96, abs=0.01)}


@pytest.mark.parametrize("total", [Total(3, False), Total(22, False), Total(11, True)])
def test_a_total_that_no_hand_has_is_refused(total):
    with pytest.raises(ImpossibleHand, match="totals run from"):
        odds_of_total(CLASSIC, total, 6)


def test_16_against_a_ten_stands_on_three_cards_or_more():
    ten = CHART_ORDER.index(10)
    assert chart(CASINO).hard[16][ten] == Cell(Move.SURRENDER, Move.STAND)
    assert chart(CLASSIC).hard[16][ten] == Cell(Move.HIT, Move.STAND)
    assert chart(CASINO).hard[15][ten] == Cell(Move.SURRENDER, Move.HIT)
    assert chart(SINGLE_DECK).hard[12][CHART_ORDER.index(3)] == Cell(Move.HIT, Move.STAND)
