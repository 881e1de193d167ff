"""The short counting exercises: the running count, the decks left, the true count and the deviations."""

from collections import Counter
from random import Random
from typing import NamedTuple

from blackjack.cards import DECK, TEN, Card, Total
from blackjack.counting.hi_lo import HALF_DECK, half_decks, running_count, true_count
from blackjack.counting.indices import Play, Strategy
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.solver.position import Position, hands_of, position_from
from blackjack.training.grading import Kind
from blackjack.training.puzzles import Puzzle

CHOICES = 4  # as many buttons as fit one row of a phone
FEWEST_CARDS, MOST_CARDS = 2, 7  # at a time
EYE_ERROR = 6  # cards: nobody is expected to judge a stack more closely
TAUGHT = 20  # of the indices, the most valuable
_NEARNESS = (10, 5, 2, 2, 1)  # how often a true count is at the edge of an index, one further off, and so on
_BATCHES = (2, 4)  # between two questions, at least and at most
_PACK = DECK * 2
_TYPED = range(-999, 1000)
_FEWEST_TRAY_DECKS, _USUAL_DECKS = 4, 6  # a smaller shoe has too few answers to practise on

Batch = tuple[Card, ...]


class CountQuestion(NamedTuple):
    """A question whose answer is picked from consecutive numbers that start at `lowest`, or else is typed."""

    right: int
    lowest: int | None = None
    said: int | None = None

    @classmethod
    def about(cls, random: Random, right: int, *, typed: bool, possible: range = _TYPED) -> "CountQuestion":
        starts = [lowest for lowest in range(right - CHOICES + 1, right + 1) if lowest in possible[: 1 - CHOICES]]
        return cls(right, None if typed else random.choice(starts))

    @property
    def choices(self) -> range:
        return _TYPED if self.lowest is None else range(self.lowest, self.lowest + CHOICES)

    @property
    def passed(self) -> bool:
        return self.said == self.right


class Flash(NamedTuple):
    """The running-count exercise: cards shown a few at a time. Each is drawn as it is shown, so none is secret."""

    counted: Batch = ()  # since the shuffle, up to the last question
    batches: tuple[Batch, ...] = ()  # since then
    question: CountQuestion | None = None

    @property
    def start(self) -> int:
        return running_count(self.counted)

    @property
    def seen(self) -> Batch:
        return sum(self.batches, self.counted)


def next_flash(random: Random, flash: Flash, size: int, *, typed: bool) -> Flash:
    """Show `size` more cards and sometimes ask for the count. After a question, reshuffle if few cards are left."""
    if flash.question:
        enough = len(_PACK) - len(flash.seen) >= MOST_CARDS * _BATCHES[1]
        flash = Flash(counted=flash.seen if enough else ())
    left = list((Counter(_PACK) - Counter(flash.seen)).elements())
    flash = flash._replace(batches=(*flash.batches, tuple(random.sample(left, size))))
    if time_to_ask(random, len(flash.batches)):
        return flash._replace(question=CountQuestion.about(random, running_count(flash.seen), typed=typed))
    return flash


def time_to_ask(random: Random, since_asked: int) -> bool:
    return since_asked >= random.randint(*_BATCHES)


class Tray(NamedTuple):
    """The exercise of judging the decks left from the discard tray. Its question is in half decks."""

    decks: int
    discarded: int
    question: CountQuestion


def random_tray(random: Random, rules: Rules, *, typed: bool) -> Tray:
    """Fill a tray to near a half deck, so that the answer never hangs on a card or two."""
    decks = rules.decks if rules.decks >= _FEWEST_TRAY_DECKS else _USUAL_DECKS
    unseen = random.randrange(2, 2 * decks) * HALF_DECK + random.randint(-EYE_ERROR, EYE_ERROR)
    question = CountQuestion.about(random, half_decks(unseen), typed=typed, possible=range(1, 2 * decks + 1))
    return Tray(decks, decks * len(DECK) - unseen, question)


class Division(NamedTuple):
    """The true-count exercise: divide a running count by the decks that are unseen."""

    running: int
    unseen: int
    question: CountQuestion


def random_division(random: Random, *, typed: bool) -> Division:
    unseen = round(random.randint(5, 60) / 10 * len(DECK))  # in tenths of a deck, which are never midway between halves
    reach = 4 + unseen // HALF_DECK  # about as far as real counts stray
    running = random.choice([count for count in range(-reach, reach + 1) if count])
    return Division(running, unseen, CountQuestion.about(random, true_count(running, unseen), typed=typed))


class Deviation(NamedTuple):
    """A hand at a true count, with the index that decides it."""

    puzzle: Puzzle
    true: int
    below: Move
    move: Move
    at: int  # the index

    @classmethod
    def of(cls, position: Position, true: int, play: Play) -> "Deviation":
        return cls(puzzle=Puzzle.of(position), true=true, below=play.below, move=play.move, at=play.index)

    @property
    def right(self) -> Move:
        return self.move if self.true >= self.at else self.below

    def is_in(self, strategy: Strategy) -> bool:
        """Tell whether the strategy decides this hand by the same index."""
        play = strategy.counted_move(self.puzzle.position, self.true).play
        return play is not None and (play.below, play.move, play.index) == (self.below, self.move, self.at)


class Choice(NamedTuple):
    """The deviation exercise. `returning` marks a hand that the player got wrong before."""

    deviation: Deviation
    returning: bool
    said: Move | None = None

    @property
    def passed(self) -> bool:
        return self.said is self.deviation.right


def random_deviation(random: Random, rules: Rules, strategy: Strategy) -> Deviation:
    """Pick a hand for a taught index, at a true count mostly within two of it, and as often under it as not."""
    while True:
        play = random.choice(strategy.plays[:TAUGHT])
        distance = random.choices(range(len(_NEARNESS)), _NEARNESS)[0]
        true = random.choice((play.index + distance, play.index - 1 - distance))
        # A third move can be better still, as surrender is on 16 against a ten. Then it takes a hand of three cards.
        for size in (2, 3):
            positions = [
                each for each in _positions(rules, play, size) if strategy.counted_move(each, true).play == play
            ]
            if positions:
                return Deviation.of(random.choice(positions), true, play)


def _positions(rules: Rules, play: Play, size: int) -> list[Position]:
    """List the hands of this size in a play's cell of the chart."""
    kind, value, upcard = play.situation
    if kind is Kind.INSURANCE:
        return [position_from(rules, (card, TEN), upcard, INSURANCE_MOVES) for card in range(2, TEN + 1)]
    if kind is Kind.PAIR:
        return [position_from(rules, (value, value), upcard)]
    return [position_from(rules, hand, upcard) for hand in hands_of(Total(value, kind is Kind.SOFT), size)]
