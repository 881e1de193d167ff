"""Plays thousands of shoes side by side, a round at a time, in the engine's order of play.

An array of a round has one entry for each shoe. `shoes` lists the ones that a step is for, such as those that split.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import ACE, DECK, POINTS
from blackjack.chips import CHIP
from blackjack.rules import INSURANCE_MOVES, MAX_HANDS, PLAYING_MOVES, Move, Rules
from blackjack.simulation import hands as numbered
from blackjack.simulation.arguments import COUNTS
from blackjack.simulation.counter import SPARE_DECKS, CountLookup
from blackjack.simulation.hands import BLACKJACK, CARDS, ENDS, LAST_SPLIT, SPLIT, WAS_SPLIT, two_cards
from blackjack.simulation.strategies import INSURANCE
from blackjack.solver.draws import Ints

NETS = range(-(2 * MAX_HANDS + 1) * CHIP, (2 * MAX_HANDS + 1) * CHIP + 1)  # of a round, in tenths of its first bet
_DRAWS = np.array([move in (Move.HIT, Move.DOUBLE) for move in PLAYING_MOVES], np.intp)
_SORTED_AT_ONCE = 256  # shoes, which then fit in the processor's cache
_CARDS_A_HAND, _AMPLE_CARDS_A_HAND = 2.8, 4  # a little over the average, and far over it


class Setup(NamedTuple):
    rules: Rules
    cut: int  # a round starts while fewer cards have been dealt. 1 stands for a new shuffle every round
    counter: CountLookup
    seats: tuple[Ints, ...]  # each one's moves, from strategies.py. The player's are the last

    @property
    def rounds_a_shoe(self) -> int:
        """Return a few less than a shoe usually gives. With a new shuffle every round, it gives exactly so many.

        That needs no real shuffle: while nobody looks back and the number of rounds is fixed, each round of a shoe has
        the odds of the first.
        """
        hands = len(self.seats) + 1
        if self.cut == 1:
            return self.rules.decks * len(DECK) // (_AMPLE_CARDS_A_HAND * hands)
        return max(1, round(self.cut / (_CARDS_A_HAND * hands)))


# Quoted, as numpy loads its 3 MiB of `random` when that is first named.
def shuffled(random: "np.random.PCG64", decks: int, shoes: int) -> Ints:
    """Return card values [shoe, place]. A shoe that runs out goes on with the next, so spare ones follow the last.

    Sorting by random keys is several times quicker than numpy's shuffle. A card is the low four bits of its key.
    """
    values = np.array([POINTS[card] for card in DECK * decks], np.uint32)
    cards: Ints = np.empty((shoes + SPARE_DECKS, len(values)), np.int8)
    for start in range(0, len(cards), _SORTED_AT_ONCE):
        some = cards[start : start + _SORTED_AT_ONCE]
        keys = np.sort(random.random_raw(some.size // 2).view(np.uint32).reshape(some.shape) << 4 | values)
        some[:] = keys & 15
    return cards


def play_shoes(setup: Setup, cards: Ints) -> NDArray[np.int16]:
    """Return each round's count before the deal and its net, as a flat place in [`COUNTS`, `NETS`], shoe by shoe."""
    game, shoes = _Shoes(setup, cards), np.arange(len(cards) - SPARE_DECKS)
    cuts = game.next + setup.cut
    rounds: list[NDArray[np.int16]] = []
    while shoes.size:
        counts = setup.counter.counts.take(game.marks).astype(np.intp)
        rounds.append(np.full(len(cards), -1, np.int16))
        rounds[-1][shoes] = counts * len(NETS) + game.play_round() - NETS[0]
        if setup.cut == 1:
            game.marks[:] = setup.counter.shuffled
        going = game.next < cuts if setup.cut > 1 else np.full(len(shoes), len(rounds) < setup.rounds_a_shoe)
        if not going.all():
            shoes, cuts, game.next, game.marks = shoes[going], cuts[going], game.next[going], game.marks[going]
    results = np.array(rounds).T
    return results[results >= 0]


class _Shoes:
    def __init__(self, setup: Setup, cards: Ints) -> None:
        self._rules, _, self._counter, self._seats = setup
        self._cards = cards.ravel()
        self._after, self._stood, self._is_live = numbered.after_move(), numbered.stood(), numbered.is_live()
        self._dealer_holds, self._dealer_after = numbered.dealer_hands(self._rules)
        self._payouts = numbered.payouts(self._rules)
        self.next = np.arange(len(cards) - SPARE_DECKS) * cards.shape[1]  # the place of each shoe's next card
        self.marks = np.full(len(self.next), self._counter.shuffled)

    def play_round(self) -> Ints:
        """Return the last seat's net in each shoe."""
        every = np.arange(len(self.next))
        firsts, upcards = [self._deal() for _ in self._seats], self._deal()
        dealt = [two_cards(first, self._deal()) for first in firsts]
        asked = _where(upcards == ACE)
        answers = self._choose(self._seats[-1], asked, dealt[-1][asked] * CARDS + INSURANCE)
        insured = asked[answers == INSURANCE_MOVES.index(Move.INSURE)]
        if self._rules.hole_card:
            hole = self._deal(face_up=False)
            dealer = self._dealer_holds.take(two_cards(upcards, hole))
            peeked = _where(dealer == BLACKJACK)
            for hands in dealt:
                hands[peeked] = self._stood[hands[peeked]]

        live = np.zeros(len(every), bool)
        for moves, first, hands in zip(self._seats, firsts, dealt, strict=True):
            splits = list(self._play_seat(moves, upcards, np.ones_like(every), every, first, hands))
            live |= self._is_live.take(hands)
            for shoes, ends in splits:
                live[shoes] |= self._is_live.take(ends)

        if self._rules.hole_card:
            self.marks += self._counter.steps.take(hole)
        else:
            dealer = self._dealer_holds.take(two_cards(upcards, self._deal()))
        dealer = self._play_dealer(dealer, live)
        nets = self._payouts.take(hands * ENDS + dealer)
        nets[insured] += np.where(dealer[insured] == BLACKJACK, CHIP, -CHIP // 2)
        for shoes, ends in splits:
            nets[shoes] += self._payouts.take(ends * ENDS + dealer[shoes])
        return nets

    def _play_seat(
        self, moves: Ints, upcards: Ints, held: Ints, shoes: Ints, first: Ints, hands: Ints
    ) -> Iterator[tuple[Ints, Ints]]:
        """Play `hands` to their ends, in place. Then play the hands that they split into, and yield (shoes, ends)."""
        places = _where(hands >= ENDS)
        while places.size:
            now, where = hands.take(places), shoes.take(places)
            move = self._choose(moves, where, now * CARDS + upcards.take(where))
            cards = self._draw(where, _DRAWS.take(move))
            hands[places] = now = self._after.take((now * len(PLAYING_MOVES) + move) * CARDS + cards)
            places = places.take(_where(now >= ENDS))
        if (places := _where(hands == SPLIT)).size:
            shoes, pair = shoes[places], first[places]
            held[shoes] += 1
            for second in (self._draw(shoes), self._draw(shoes)):
                hands = two_cards(pair, second, np.where(held[shoes] < self._rules.max_hands, WAS_SPLIT, LAST_SPLIT))
                yield from self._play_seat(moves, upcards, held, shoes, pair, hands)
                yield shoes, hands

    def _play_dealer(self, dealer: Ints, live: NDArray[np.bool]) -> Ints:
        shoes = _where(live & (dealer >= ENDS))
        while shoes.size:
            dealer[shoes] = now = self._dealer_after.take(dealer.take(shoes) * CARDS + self._draw(shoes))
            shoes = shoes.take(_where(now >= ENDS))
        return self._stood.take(dealer)

    def _choose(self, moves: Ints, shoes: Ints, cells: Ints) -> Ints:
        """Look up the moves for these flat places in [hand, upcard], at each shoe's count."""
        return moves.take(cells * len(COUNTS) + self._counter.counts.take(self.marks.take(shoes)))

    def _deal(self, *, face_up: bool = True) -> Ints:
        """Take a card from every shoe."""
        cards: Ints = self._cards.take(self.next).astype(np.intp)
        self.next += 1
        if face_up:
            self.marks += self._counter.steps.take(cards)
        return cards

    def _draw(self, shoes: Ints, wanted: Ints | int = 1) -> Ints:
        """Take a card from each of these shoes. Where `wanted` is 0, give 0 instead."""
        at = self.next.take(shoes)
        cards: Ints = self._cards.take(at) * wanted
        self.next[shoes] = at + wanted
        self.marks[shoes] = self.marks.take(shoes) + self._counter.steps.take(cards)
        return cards


def _where(mask: NDArray[np.bool]) -> Ints:
    return mask.nonzero()[0]
