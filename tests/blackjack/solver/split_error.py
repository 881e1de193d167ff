"""Measure the split approximation: python -m tests.blackjack.solver.split_error

The yardstick deals every sequence of second cards in the engine's order. Each hand is valued exactly for all the
second cards then in sight, and the chips and resplits go to whichever hands gain most from them.
"""

from collections import Counter
from dataclasses import replace
from functools import cache

from threadpoolctl import threadpool_limits

from blackjack.cards import DECK
from blackjack.rules import CLASSIC, Move
from blackjack.seat import Hand, Seat
from blackjack.solver.odds import evaluate
from blackjack.solver.position import Position, ample_bets, position_from, position_of
from blackjack.view import RoundView
from tests.blackjack.solver.slow_odds import SlowOdds, points, unseen, without

SPLITS = [(1, 6), (1, 10), (2, 5), (3, 7), (4, 6), (6, 3), (7, 2), (8, 6), (8, 10), (9, 9)]
BET = 100


class WalkedSplit:
    def __init__(self, rules, pair, upcard):
        self.rules, self.pair, self.upcard = rules, pair, upcard
        self.next_cards = cache(SlowOdds(upcard, rules.hit_soft_17, rules.hole_card).next_cards)
        self.hand_ev = cache(self._hand_ev)
        self.play = cache(self._play)

    def value(self, spare_bets, coached=False):
        """With the best use of the chips, or with the coach's move for each hand as it comes."""
        return self.split((self.pair, self.pair), (), spare_bets, coached)

    def split(self, out, waiting, bets, coached):
        shoe = unseen(self.rules.decks, (*out, self.upcard))
        total = 0.0
        for left, left_chance in self.next_cards(shoe):
            for right, right_chance in self.next_cards(without(shoe, left)):
                after = tuple(sorted((*out, left, right))), (left, right, *waiting)
                total += left_chance * right_chance * self.play(*after, bets - 1, coached)
        return total

    def _play(self, out, waiting, bets, coached):
        """`out` is every card of the seat, and `waiting` the second card of each hand yet to be played."""
        if not waiting:
            return 0.0
        card, rest = waiting[0], waiting[1:]
        ev = self.hand_ev(out, card)
        if points((self.pair, card)) == 21:
            return ev[Move.STAND] + self.play(out, rest, bets, coached)
        view = self.view(out, waiting, bets)
        return max(
            self.split(out, rest, bets, coached)
            if move is Move.SPLIT
            else ev[move] + self.play(out, rest, bets - (move is Move.DOUBLE), coached)
            for move in ([evaluate(position_of(view, 0)).best] if coached else view.legal())
        )

    def _hand_ev(self, out, card):
        seen = Counter(out) - Counter((self.pair, card))
        # In this order a split ace and ten is an ordinary 21 to the solver, not a blackjack.
        hand = tuple(sorted((self.pair, card), reverse=True))
        moves = (Move.HIT, Move.STAND, Move.DOUBLE)
        return evaluate(Position(self.rules, hand, self.upcard, moves, tuple(sorted(seen.elements())))).ev

    def view(self, out, waiting, bets):
        played = Counter(out) - Counter([self.pair] * (len(out) // 2)) - Counter(waiting)
        hands = [self.hand(card, closed=True) for card in played.elements()]
        hands += [self.hand(card, closed=points((self.pair, card)) == 21) for card in waiting]
        seat = Seat(BET, balance=(len(hands) + bets) * BET, hands=tuple(hands))
        return RoundView(self.rules, (DECK[self.upcard - 1],), (seat,), turn=0, insuring=False)

    def hand(self, card, closed):
        return Hand((DECK[self.pair - 1], DECK[card - 1]), BET, closed=closed, from_split=True)


def main():
    print("decks  spare bets  largest error of the solver    largest loss by following the coach")
    for decks in (6, 1):
        rules = replace(CLASSIC, decks=decks)
        walks = {split: WalkedSplit(rules, *split) for split in SPLITS}
        for bets in (1, 2, 3, 4, ample_bets(rules.max_hands)):
            errors, losses = {}, {}
            for (pair, upcard), walk in walks.items():
                name = f"{pair},{pair} against {upcard}"
                position = position_from(rules, (pair, pair), upcard)._replace(spare_bets=bets)
                errors[name] = evaluate(position).ev[Move.SPLIT] - walk.value(bets)
                losses[name] = walk.value(bets) - walk.value(bets, coached=True)
            error, loss = max(errors, key=lambda name: abs(errors[name])), max(losses, key=losses.get)
            print(f"{decks:5}  {bets:10}  {errors[error]:+.5f} {error:20}  {losses[loss]:.5f} {loss}", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
