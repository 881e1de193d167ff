import random
from dataclasses import replace

import pytest

from blackjack.cards import RANK_POINTS
from blackjack.rules import CLASSIC, EUROPEAN, HOUSE_RULES, Move, Rules
from blackjack.solver.first_decisions import MOVES, first_decisions
from blackjack.solver.odds import evaluate, odds_of
from blackjack.solver.position import VALUES, position_from
from blackjack.solver.solution import HANDS, solved_shoe
from blackjack.solver.strategy import house_edge
from tests.blackjack.solver.references import reference, row_id, rules_of


@pytest.mark.parametrize("row", reference("reference_rule_edges.csv"), ids=row_id)
def test_edges_agree_with_the_reference_analyser(row):
    assert house_edge(rules_of(row)) == pytest.approx(float(row["edge_percent"]), abs=0.002)


@pytest.mark.parametrize("row", reference("reference_rule_evs.csv"), ids=row_id)
def test_moves_agree_with_the_reference_analyser(row):
    rules = rules_of(row)
    position = position_from(rules, [RANK_POINTS[rank] for rank in row["hand"].split()], RANK_POINTS[row["upcard"]])
    ev = odds_of(position, None).ev
    for move in (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER):
        assert ev.get(move) == (pytest.approx(float(row[f"ev_{move}"]), abs=1e-8) if row[f"ev_{move}"] else None)
    if row["ev_split"]:
        assert ev[Move.SPLIT] == pytest.approx(float(row["ev_split"]), abs=2e-4 if rules.decks >= 6 else 0.012)


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_the_edge_rests_on_the_same_moves_and_odds_as_a_hint(seed):
    chooser = random.Random(seed)
    rules = Rules("any", **{rule.field: chooser.choice(rule.values) for rule in HOUSE_RULES})
    solved = solved_shoe(rules)
    deals = first_decisions(solved, rules)
    for hand in [(1, 1), (1, 10), (5, 5), (8, 8), (1, 8), (4, 5), *chooser.sample(HANDS, 4)]:
        for upcard in (1, 10, chooser.choice(VALUES)):
            position = position_from(rules, hand, upcard)
            afresh, looked_up = odds_of(position, None), odds_of(position, solved)
            in_the_edge = dict(zip(MOVES, deals.ev[HANDS.index(hand), upcard - 1], strict=True))
            allowed = {move: ev for move, ev in in_the_edge.items() if ev > float("-inf")}
            assert allowed == pytest.approx(dict(afresh.ev), abs=1e-12)
            assert dict(looked_up.ev) == pytest.approx(dict(afresh.ev), abs=1e-12)
            assert looked_up[2:] == pytest.approx(afresh[2:], abs=1e-12)


@pytest.mark.parametrize(("pays", "wins"), [("3:2", 1.5), ("6:5", 1.2), ("1:1", 1.0)])
def test_a_blackjack_wins_its_payout_unless_the_dealer_can_still_match_it(pays, wins):
    peeked, unpeeked = (position_from(replace(each, blackjack_pays=pays), (1, 10), 10) for each in (CLASSIC, EUROPEAN))
    assert evaluate(peeked).ev == {Move.STAND: wins}
    assert evaluate(unpeeked).ev == {Move.STAND: pytest.approx(wins * (1 - 23 / 309))}


def test_with_no_hole_card_the_odds_include_the_dealers_blackjack():
    odds, peeked = (evaluate(position_from(rules, (10, 6), 10)) for rules in (EUROPEAN, CLASSIC))
    assert odds.dealer_blackjack_chance == pytest.approx(24 / 309)
    assert odds.dealer_bust_chance == pytest.approx(peeked.dealer_bust_chance * (1 - 24 / 309))
    assert odds.bust_chance == pytest.approx(1 - 5 * 24 / 309)
    assert evaluate(position_from(EUROPEAN, (6, 5), 10)).best is Move.HIT
