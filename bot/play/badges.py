"""What earns a badge in play. No rule here looks at the size of a bet or at how much someone has played."""

from collections.abc import Sequence
from itertools import takewhile

from blackjack.cards import Card, is_natural, total
from blackjack.payout import HandOutcome, Outcome, Result
from blackjack.training.grading import NEAR_EQUAL, Grade, grade_of
from db import Transaction, rounds
from db.badges import NONE, Badge, award
from db.dailies import Run
from db.looks import Back, Felt
from db.rounds import StoredRound, StoredSeat
from db.titles import Titles

WIN_STREAKS = {Badge.STREAK_3: 3, Badge.STREAK_5: 5, Badge.STREAK_7: 7, Badge.STREAK_10: 10}
BEST_RUNS = {Badge.BEST_10: 10, Badge.BEST_25: 25, Badge.BEST_50: 50, Badge.BEST_100: 100}
DAILY_STREAKS = {Badge.DAILY_STREAK_3: 3, Badge.DAILY_STREAK_7: 7}

# The badge that unlocks each, easiest first. None is for a title, as voiding a result can take those back.
FELTS = {
    Felt.BLUE: Badge.FIRST_BLACKJACK,
    Felt.RED: Badge.FIRST_DAILY,
    Felt.PURPLE: Badge.STREAK_7,
    Felt.BLACK: Badge.ACE_AND_JACK_OF_SPADES,
}
BACKS = {
    Back.RED: Badge.STREAK_3,
    Back.EMERALD: Badge.BEST_25,
    Back.STARS: Badge.PERFECT_DAILY,
    Back.GOLD: Badge.BEST_100,
}

_BY_RANKS = {"777": Badge.THREE_SEVENS, "678": Badge.SIX_SEVEN_EIGHT}


def reached(steps: dict[Badge, int], count: int) -> Badge:
    """Return the badges of a ladder, such as WIN_STREAKS, that this count has reached."""
    return Badge(sum([badge for badge, needed in steps.items() if count >= needed]))


def is_best(loss: float) -> bool:
    return grade_of(loss) is Grade.BEST


def best_run(losses: Sequence[float]) -> int:
    """Count the best moves in a row with which these decisions end."""
    return len(list(takewhile(is_best, reversed(losses))))


async def award_to_seat(tx: Transaction, stored: StoredRound, seat: StoredSeat, earned: Badge) -> None:
    """Give badges to a seat's locked player, and have the round's result announce those that are new."""
    assert seat.player_id is not None
    await rounds.add_badges(tx, stored, seat, await award(tx, seat.player_id, earned))


def for_daily(run: Run) -> Badge:
    """Return every badge that a finished daily run earns."""
    perfect = Badge.PERFECT_DAILY if max(run.losses) <= NEAR_EQUAL else NONE
    return Badge.FIRST_DAILY | perfect | reached(DAILY_STREAKS, run.streak)


def for_titles(held: Titles) -> Badge:
    """Return every badge that a player with these titles deserves."""
    earned = (Badge.MOST_CHIPS if held.most_chips else NONE) | (Badge.BEST_PLAY if held.best_play else NONE)
    return earned | Badge.BOTH_TITLES if all(held) else earned


def for_cards(outcome: Outcome, bet: int, dealer: tuple[Card, ...], *, company: bool) -> int:
    """Return the bits of every badge that a seat's cards and result earn, whether new to its player or not.

    It adds up a set, as a flag's own operators are slow.
    """
    hands = outcome.hands
    earned = {badge for hand in hands for badge in _for_hand(hand, bet)}
    if outcome.net > 0:
        earned.add(Badge.FIRST_WIN)
    if company:
        earned.add(Badge.GOOD_COMPANY)
    if len(hands) > 1:
        if all(hand.result is Result.WIN for hand in hands):
            earned |= {Badge.WON_SPLIT, Badge.CLEAN_SWEEP} if len(hands) > 2 else {Badge.WON_SPLIT}
        if sum(total(hand.cards).points == 21 for hand in hands) > 1:
            earned.add(Badge.TWIN_21)
    elif is_natural(cards := hands[0].cards):
        earned.add(Badge.FIRST_BLACKJACK)
        if cards[0][1] == cards[1][1]:
            earned.add(Badge.SUITED_BLACKJACK)
        if set(cards) == {"As", "Js"}:
            earned.add(Badge.ACE_AND_JACK_OF_SPADES)
        if is_natural(dealer):
            earned.add(Badge.BOTH_BLACKJACK)
    if len(dealer) >= 6 and total(dealer).points > 21:
        earned.add(Badge.LONG_DEALER_BUST)
    return sum(earned)


def _for_hand(hand: HandOutcome, bet: int) -> list[Badge]:
    cards, won, earned = hand.cards, hand.result is Result.WIN, []
    if len(cards) == 3 and (rare := _BY_RANKS.get("".join(sorted([card[0] for card in cards])))):
        earned.append(rare)
    if won and hand.bet > bet:
        earned.append(Badge.WON_DOUBLE)
    if won and len(cards) >= 5:
        earned.append(Badge.FIVE_CARDS)
    if len(cards) >= 6 and hand.result is not Result.BUST:
        earned.append(Badge.SIX_CARDS)
    return earned
