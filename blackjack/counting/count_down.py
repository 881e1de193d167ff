"""The count-down: counting through one deck against the clock."""

from random import Random
from typing import NamedTuple

from blackjack.cards import DECK, Card
from blackjack.counting.drills import Batch, CountQuestion
from blackjack.counting.hi_lo import running_count

HELD_BACK = 4  # cards, or the count would always end at 0
AT_A_TIME = 4
BATCHES = (len(DECK) - HELD_BACK) // AT_A_TIME


class CountDown(NamedTuple):
    """A deck that is being counted. Each card is drawn as it is shown, so none is secret."""

    number: int  # tells its buttons from those of any other deck
    batches: tuple[Batch, ...] = ()
    started_ms: int = 0
    taken_ms: int = 0
    question: CountQuestion | None = None  # asked once the clock has stopped

    @property
    def unseen(self) -> list[Card]:
        return [card for card in DECK if not any(card in batch for batch in self.batches)]


def flip(random: Random, deck: CountDown, now_ms: int) -> CountDown:
    """Show the next cards. The first flip starts the clock, and the one after the last cards stops it."""
    if len(deck.batches) == BATCHES:
        question = CountQuestion(running_count(sum(deck.batches, ())))
        return deck._replace(taken_ms=now_ms - deck.started_ms, question=question)
    batch = tuple(random.sample(deck.unseen, AT_A_TIME))
    return deck._replace(batches=(*deck.batches, batch), started_ms=deck.started_ms if deck.batches else now_ms)
