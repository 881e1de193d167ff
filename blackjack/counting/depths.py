"""The shoes that a counter meets: how often each true count comes up, how deep, and a blend that deals like it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from blackjack.cards import DECK
from blackjack.counting.hi_lo import TAGS, fewest_to_deal, half_decks
from blackjack.solver.draws import Floats, Ints
from blackjack.solver.position import VALUES, shoe_without

TRUE_COUNTS = range(-10, 10)  # any count beyond these is played as the nearest of them
IN_SIGHT = range(-4, 7)  # the running count of a hand and the upcard. Any beyond is taken as the nearest
TAG_OF_VALUE = np.array([TAGS[value] for value in VALUES])
_ONE_DECK = np.array(shoe_without(1, ()))
_TAGGED = _ONE_DECK @ TAG_OF_VALUE**2 / len(DECK)  # the share of cards that change the count
_DEALT = 3  # cards in sight at a first decision
_SHOES, _BLENDS = 7, 25


class Counts(NamedTuple):
    """The true counts at which decisions are made. *Richness* is the running count for each unseen deck, unrounded."""

    chance: Floats  # [place in `IN_SIGHT`, place in `TRUE_COUNTS`]
    richness: Floats  # the average, likewise


class DeepShoes(NamedTuple):
    """Partly dealt shoes before a round, from the poorest to the richest, as blends of full-size shoes."""

    shoes: Ints  # [shoe, value - 1]
    weights: Floats  # [blend, shoe], with one more blend at the end: the full shoe
    unseen: Floats  # [blend]
    running: Floats


def _states(decks: int, in_sight: int) -> tuple[Ints, Ints, Floats]:
    """Return the unseen cards [depth, 1] and running counts [count] at a decision, and the chance [depth, count].

    A round is as likely to start at any depth up to the cut card. The count of the cards before it is a normal curve.
    """
    others = decks * len(DECK) - _DEALT
    unseen = np.arange(fewest_to_deal(decks) - _DEALT, others + 1)[:, None]
    running = np.arange(-10 * decks - 10, 10 * decks + 11)
    variance = np.maximum(_TAGGED * unseen * (others - unseen) / (others - 1), 1e-9)
    chance = np.exp(-((running - in_sight * unseen / others) ** 2) / (2 * variance))
    return unseen, running, chance / chance.sum(axis=1, keepdims=True) / len(unseen)


@cache
def counts_met(decks: int) -> Counts:
    """Return how often each true count comes up, as /count rounds it, and how rich the shoe then is."""
    chances, richness = [], []
    for in_sight in IN_SIGHT:
        unseen, running, chance = _states(decks, in_sight)
        true = 2 * running // np.array([[half_decks(each)] for each in unseen.ravel().tolist()])
        places = (true.clip(TRUE_COUNTS[0], TRUE_COUNTS[-1]) - TRUE_COUNTS[0]).ravel()
        chances.append(np.bincount(places, chance.ravel()))
        chance *= (TRUE_COUNTS[0] <= true) & (true <= TRUE_COUNTS[-1])
        sums = np.bincount(places, (chance * len(DECK) * running / unseen).ravel())
        # With one or two decks, rounding to half decks can make +6 poorer than +5. An index has to serve both.
        richness.append(rising_averages(sums.tolist(), np.bincount(places, chance.ravel()).tolist()))
    return Counts(np.array(chances), np.array(richness))


def rising_averages(sums: list[float], weights: list[float]) -> list[float]:
    """Divide the sums by the weights, pooling neighbours that are out of order (isotonic regression)."""
    pools: list[tuple[float, float, int]] = []
    for total, weight in zip(sums, weights, strict=True):
        pool = total, weight, 1
        while pools and pools[-1][0] / pools[-1][1] > pool[0] / pool[1]:
            earlier = pools.pop()
            pool = earlier[0] + pool[0], earlier[1] + pool[1], earlier[2] + pool[2]
        pools.append(pool)
    return [total / weight for total, weight, size in pools for _ in range(size)]


@cache
def deep_shoes(decks: int) -> DeepShoes:
    """Return a range of shoes, each as deep as its richness usually is.

    A count says nothing of which low or high cards have gone. So a small shoe in natural proportions would overstate
    what the hand's own cards take out of it, and each is a blend whose tags fall as they do in the small shoe.
    """
    size = decks * len(DECK)
    widest = 1 - TRUE_COUNTS[0] + _DEALT * len(DECK) / fewest_to_deal(decks)
    richness = np.linspace(-widest, widest, _BLENDS)
    sizes = np.arange(fewest_to_deal(decks), size)[:, None]
    variance = _TAGGED * len(DECK) ** 2 * (1 / sizes - 1 / size)
    likelihood = np.exp(-(richness**2) / (2 * variance)) / np.sqrt(variance)
    unseen = likelihood.sum(axis=0) / (likelihood / sizes).sum(axis=0)  # depth acts through 1 / size
    running = richness * unseen / len(DECK)

    # A swap trades one of each low card for an ace and four tens, which adds 10 to the running count.
    swaps = (np.arange(_SHOES) - _SHOES // 2) * ((decks + 1) // 2)
    shoes = decks * _ONE_DECK - swaps[:, None] * (TAG_OF_VALUE * _ONE_DECK // 4)
    in_shoes = _tag_products(np.full(_SHOES, float(size)), -(shoes @ TAG_OF_VALUE).astype(float))
    weights = np.linalg.solve(in_shoes, _tag_products(unseen, running)).T
    return DeepShoes(shoes, np.vstack([weights, swaps == 0]), unseen, running)


def _tag_products(unseen: Floats, running: Floats) -> Floats:
    """Return [n, shoe]: the average product of the next n cards' tags. This is Krawtchouk's recurrence."""
    products = [np.ones_like(unseen), -running / unseen]
    for n in range(1, _SHOES - 1):
        tagged = (_TAGGED * unseen - n + 1) / (unseen - n + 1)
        products.append((-running * products[n] - n * tagged * products[n - 1]) / (unseen - n))
    return np.array(products)
