"""Plays the simulator's shoes through the engine. For a long run: python -m tests.blackjack.simulation.judge"""

from fractions import Fraction
from math import floor
from random import Random

import numpy as np

from blackjack.cards import DECK, POINTS, total
from blackjack.counting.hi_lo import LastingShoe, face_up, half_decks
from blackjack.counting.indices import strategy_for
from blackjack.round import Wager, deal
from blackjack.rules import HOUSE_RULES, Rules
from blackjack.shoe import StackedShoe
from blackjack.simulation import strategies
from blackjack.simulation.arguments import COUNTS, HI_LO, System, Turn
from blackjack.simulation.counter import SPARE_DECKS, counter_for
from blackjack.simulation.shoes import NETS, Setup, play_shoes, shuffled
from blackjack.solver.position import position_of


def wild(turn):
    """Splits most pairs, and makes every other move in some place, by all that it is told."""
    mixed = hash((turn.total, turn.soft, turn.cards, turn.from_split, turn.upcard, turn.count)) >> 8
    return "split" if "split" in turn.legal and mixed % 8 else turn.legal[mixed // 8 % len(turn.legal)]


def wildly(view, count):
    seat = view.seats[view.turn]
    hand = seat.hands[seat.deciding]
    cards = tuple(sorted(POINTS[card] for card in hand.cards)) if len(hand.cards) == 2 else ()
    from_split = hand.from_split and bool(cards)
    return wild(Turn(*total(hand.cards), cards, from_split, POINTS[view.dealer[0]], view.legal(), count))


def by_chart(view, _):
    return strategy_for(view.rules).chart_move(position_of(view, view.turn))


def by_indices(view, count):
    return strategy_for(view.rules).counted_move(position_of(view, view.turn), count).move


MOVES = {
    wildly: lambda rules: strategies.own_moves(rules, wild),
    by_chart: strategies.chart_moves,
    by_indices: strategies.index_moves,
}


def by_the_engine(setup, system, players, cards):
    """Yield each round's count before the deal and the last seat's net, in tenths of its bet."""
    rules, size = setup.rules, cards.shape[1]
    order = StackedShoe([DECK[value - 1] for value in cards.ravel().tolist()])

    def count(seen):
        running = system.start + Fraction(sum(system.tags[POINTS[card] - 1] for card in seen))
        decks = Fraction(half_decks(size - len(seen)), 2) if system.true_count else 1
        return min(max(floor(running / decks), COUNTS[0]), COUNTS[-1])

    for top in range(0, size * (len(cards) - SPARE_DECKS), size):
        dealt, rounds, seen = 0, 0, []
        while dealt < setup.cut if setup.cut > 1 else rounds < setup.rounds_a_shoe:
            now = deal(rules, LastingShoe(order, rules.decks, top + dealt), [Wager(100)] * len(players))
            while not now.view.finished:
                now = now.play(players[now.view.turn](now.view, count(seen + face_up(now.view))))
            yield count(seen), now.view.outcome(now.view.seats[-1]).net // 10
            dealt, rounds, seen = dealt + now.dealt, rounds + 1, seen + now.cards_dealt() if setup.cut > 1 else []


def both_results(rules, players, cut, system, cards):
    moves = {player: MOVES[player](rules) for player in set(players)}
    setup = Setup(rules, cut, counter_for(system, rules.decks), tuple(moves[player] for player in players))
    places = [divmod(result, len(NETS)) for result in play_shoes(setup, cards).tolist()]
    return [(COUNTS[count], NETS[net]) for count, net in places], list(by_the_engine(setup, system, players, cards))


def generated_game(seed, hands, *, wild_play=True):
    """Return the arguments of `both_results` for about so many hands. Each 8 seeds have every value of a rule."""
    random = Random(seed)
    chosen = {
        rule.field: Random(f"{rule.field} {seed // 8}").sample((rule.values * 8)[:8], 8)[seed % 8]
        for rule in HOUSE_RULES
    }
    rules, seats, size = Rules("any", **chosen), random.choice((1, 1, 2, 3, 7)), 52 * chosen["decks"]
    cut = random.choice((1, size // 2, size * 3 // 4, size * 95 // 100, size * 95 // 100))
    cards = shuffled(np.random.PCG64(seed), rules.decks, 1 + 4 * hands // size)
    for shoe in cards[::2]:  # clumped, so that pairs are split again and again
        for start in range(0, size, 26):
            shoe[start : start + 26].sort()
    if not wild_play:
        return rules, [*[by_chart] * (seats - 1), by_indices], cut, HI_LO, cards
    tags = tuple(random.randint(-4, 4) / 2 for _ in range(10))
    return rules, [wildly] * seats, cut, System(tags, random.random() < 0.7, random.randint(-9, 9)), cards


if __name__ == "__main__":
    played = 0
    for game in range(400):
        simulated, judged = both_results(*generated_game(game, 6_000, wild_play=game % 3 > 0))
        assert simulated == judged, game
        played += len(judged)
    print(f"{played:,} rounds under 400 sets of rules agree")
