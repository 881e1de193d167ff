"""The widest values that a screen can be given, for testing that it fits Discord's limits."""

from dataclasses import replace

from blackjack.rules import CASINO, HIGHEST_LIMIT
from blackjack.seat import Hand, Seat
from blackjack.view import RoundView
from bot.chat.card_emojis import NAMES
from db.players import MAX_NAME
from db.standings import COUNTED_PLACES, Standing
from tests.support import cards

BIG_ID, RICH = 2**64 - 1, 99_999_999_995
EMOJIS = {card: f"<:{name}:{BIG_ID}>" for card, name in NAMES.items()}
RULES = replace(CASINO, min_bet=HIGHEST_LIMIT // 10, max_bet=HIGHEST_LIMIT)
ODD_RULES = replace(
    RULES, decks=1, hit_soft_17=True, surrender=True, play_split_aces=True
)  # a chart of many exceptions
LONG_DEALER = tuple(cards("A A A A A A 6 A A A A T"))


def wide(seats, hand, finished):
    hands = tuple(Hand(tuple(cards(hand)), 2 * HIGHEST_LIMIT, finished, True) for _ in range(4))
    seat = Seat(HIGHEST_LIMIT, RICH, hands, False, HIGHEST_LIMIT // 2)
    return RoundView(RULES, LONG_DEALER if finished else ("As",), (seat,) * seats, None if finished else 0, False)


def standings(count, details=(999, 999)):
    """Every character of these names is escaped."""
    return [Standing(BIG_ID - n, "*" * MAX_NAME, (RICH, 9.99), False, COUNTED_PLACES, details) for n in range(count)]
