"""The badges that a player holds, as the bits of one number. They outlast a reset."""

from enum import IntFlag

from db import Transaction


class Badge(IntFlag):
    """A badge, or a set of them. The bits are stored, so a new badge takes the next free one."""

    FIRST_WIN = 1 << 0
    FIRST_BLACKJACK = 1 << 1
    WON_DOUBLE = 1 << 2
    WON_SPLIT = 1 << 3
    GOOD_COMPANY = 1 << 4
    THREE_SEVENS = 1 << 5
    SIX_SEVEN_EIGHT = 1 << 6
    FIVE_CARDS = 1 << 7
    SIX_CARDS = 1 << 8
    SUITED_BLACKJACK = 1 << 9
    ACE_AND_JACK_OF_SPADES = 1 << 10
    BOTH_BLACKJACK = 1 << 11
    CLEAN_SWEEP = 1 << 12
    TWIN_21 = 1 << 13
    LONG_DEALER_BUST = 1 << 14
    STREAK_3 = 1 << 15
    STREAK_5 = 1 << 16
    STREAK_7 = 1 << 17
    STREAK_10 = 1 << 18
    BEST_10 = 1 << 19
    BEST_25 = 1 << 20
    BEST_50 = 1 << 21
    BEST_100 = 1 << 22
    FIRST_DAILY = 1 << 23
    PERFECT_DAILY = 1 << 24
    DAILY_STREAK_3 = 1 << 25
    DAILY_STREAK_7 = 1 << 26
    MOST_CHIPS = 1 << 27
    BEST_PLAY = 1 << 28
    BOTH_TITLES = 1 << 29


NONE = Badge(0)


async def award(tx: Transaction, player_id: int, earned: Badge) -> Badge:
    """Give badges to a locked player, and return those that are new. A deleted player gets none."""
    held = await tx.value("SELECT badges FROM players WHERE id = $1", player_id) if earned else None
    if new := NONE if held is None else earned & ~held:
        await tx.write("UPDATE players SET badges = badges | $2 WHERE id = $1", player_id, int(new))
    return new
