from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from blackjack.coach import table
from blackjack.coach.strategy import CHART_ORDER, Cell, chart, house_edge
from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, Move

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


def test_a_table_is_solved_once_whatever_its_limits_and_however_many_threads_ask(monkeypatch):
    solves, solve = [], table.solve_table
    monkeypatch.setattr(table, "solve_table", lambda rules: solves.append(rules) or solve(rules))
    rules = replace(AFTER_HOURS, name="solved once")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(house_edge, [replace(rules, max_bet=limit) for limit in (1_000, 2_000, 3_000, 4_000)]))
    assert solves == [rules]
