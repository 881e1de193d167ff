from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import pytest

from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, EUROPEAN, MAX_DECKS, Move
from blackjack.solver import solution
from blackjack.solver.odds import evaluate, odds_of
from blackjack.solver.position import position_from
from blackjack.solver.solution import full_shoe, shoe_if_solved, solve_shoe, solved_shoe
from blackjack.solver.strategy import chart, house_edge


@pytest.fixture
def solves(monkeypatch):
    """Starts with nothing solved, and lists each heavy step that is taken."""
    taken = []
    monkeypatch.setattr(solution, "_solved", {})
    for name in ("solve_shoe", "solve_second_cards"):
        step = getattr(solution, name)
        monkeypatch.setattr(solution, name, lambda *args, name=name, step=step: taken.append(name) or step(*args))
    house_edge.cache_clear()
    return taken


def test_rules_with_the_same_decks_and_soft_17_share_one_solve_however_many_threads_ask(solves):
    changes = [{"blackjack_pays": "6:5"}, {"surrender": True}, {"max_bet": 9_000}, {"name": "mine"}, {"max_hands": 3}]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(chart, [EUROPEAN, AFTER_HOURS, *(replace(CLASSIC, **change) for change in changes)]))
    assert solves == ["solve_shoe", "solve_second_cards"]


def test_splits_are_solved_when_first_needed(solves):
    hands = solved_shoe(AFTER_HOURS).hands
    assert solves == ["solve_shoe"]
    assert shoe_if_solved(CLASSIC) is None
    assert solved_shoe(AFTER_HOURS).second_cards == {}
    assert solved_shoe(CLASSIC).hands is hands
    assert len(solved_shoe(CLASSIC).second_cards) == 10


def test_going_through_every_shoe_pushes_none_out_and_fits_in_4_mib():
    classic = solved_shoe(CLASSIC)
    every = product(range(1, MAX_DECKS + 1), (False, True))
    shoes = [solved_shoe(replace(CLASSIC, decks=decks, hit_soft_17=hits)) for decks, hits in every]
    assert solved_shoe(CLASSIC) is classic
    assert len(solution._solved) == len(shoes)
    arrays = [array for shoe in shoes for values in shoe.hands.values() for array in values]
    arrays += [array for shoe in shoes for each in shoe.second_cards.values() for array in (*each[1:3], *each.returns)]
    assert sum(array.nbytes for array in arrays) < 4 * 2**20


def test_hints_and_solved_tables_do_not_wait_for_another_solve(solves):
    chart(CLASSIC)
    evaluate.cache_clear()
    with ThreadPoolExecutor(1) as pool, solution._solving_lock:
        assert pool.submit(evaluate, position_from(CASINO, (8, 8), 6)).result(timeout=10).best is Move.SPLIT
        assert pool.submit(house_edge, EUROPEAN).result(timeout=10) > 0


def test_an_edge_is_remembered_apart_from_the_arrays(solves):
    edge = house_edge(AFTER_HOURS)
    solution._solved.clear()
    assert house_edge(replace(AFTER_HOURS, max_bet=9_000)) == edge
    assert solves == ["solve_shoe"]


def test_a_shoe_can_be_solved_without_being_kept(solves):
    position = position_from(AFTER_HOURS, (1, 7), 1)
    solved = solve_shoe(full_shoe(AFTER_HOURS), AFTER_HOURS)
    assert dict(odds_of(position, solved).ev) == pytest.approx(dict(odds_of(position, None).ev))
    assert shoe_if_solved(AFTER_HOURS) is None


def test_long_hands_that_are_kept_are_looked_up_and_agree(monkeypatch):
    position = position_from(CASINO, (1, 2, 2, 3), 10)
    alone = dict(odds_of(position, None).ev)
    solution.keep_long_hands(CASINO)
    evaluate.cache_clear()
    monkeypatch.delattr("blackjack.solver.odds.solve_hands")
    assert dict(evaluate(position).ev) == pytest.approx(alone, abs=1e-12)
