"""The badges that a player holds, as the bits of one number. They outlast a reset."""

from enum import IntFlag
from typing import NamedTuple

from blackjack.cards import Card
from blackjack.payout import Outcome
from db.columns import load_outcome
from db.database import Transaction, unsigned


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
    TABLE_READY = 1 << 30


NONE = Badge(0)
FOR_TITLES = Badge.MOST_CHIPS | Badge.BEST_PLAY | Badge.BOTH_TITLES

_ANNOUNCED = (
    "WITH announced AS (SELECT player_id, round_id AS id, badges FROM seats WHERE badges <> 0 "
    "UNION ALL SELECT player_id, -tournament_id, badges FROM stacks WHERE badges <> 0)"
)
# For the audit. Each query selects the players that fail it.
CHECKS = {
    "they hold a badge that does not exist": f"SELECT id FROM players WHERE (badges & {sum(Badge)}) <> badges",
    "a result announces a badge that they do not hold": (
        f"{_ANNOUNCED} SELECT DISTINCT p.id FROM announced a JOIN players p ON p.id = a.player_id "
        "WHERE (a.badges & p.badges) <> a.badges"
    ),
    "two results announce the same badge": (
        f"{_ANNOUNCED} SELECT DISTINCT a.player_id FROM announced a JOIN announced b ON b.player_id = a.player_id "
        "WHERE a.id < b.id AND (a.badges & b.badges) <> 0"
    ),
    "they hold a badge for a title that they lack": " UNION ".join(
        f"SELECT id FROM players WHERE (badges & {int(badge | Badge.BOTH_TITLES)}) <> 0 "
        f"AND id NOT IN (SELECT player_id FROM titles WHERE {title} > 0)"
        for badge, title in ((Badge.MOST_CHIPS, "most_chips"), (Badge.BEST_PLAY, "best_play"))
    ),
}


class PastSeat(NamedTuple):
    """As much of a finished seat and its round as a badge can depend on."""

    round_id: int
    bet: int
    balance: int
    net: int
    in_tournament: bool
    company: bool
    dealer: tuple[Card, ...]
    outcome: Outcome


async def award(tx: Transaction, player_id: int, earned: Badge) -> Badge:
    """Give badges to a locked player, and return those to announce as new. A deleted player gets none.

    Nothing is announced to a player whose history is still to be searched, as they may have earned it long ago.
    """
    row = await tx.row("SELECT badges, badges_due FROM players WHERE id = $1", player_id) if earned else None
    if row is None or not (new := int(earned) & ~row[0]):
        return NONE
    await tx.write("UPDATE players SET badges = badges | $2 WHERE id = $1", player_id, new)
    return NONE if row[1] else Badge(new)


async def take_back(tx: Transaction, player_id: int, lost: Badge) -> None:
    """Take badges for titles from a locked player, and from the results that announce them."""
    for table, key in (("players", "id"), ("stacks", "player_id")):
        await tx.write(f"UPDATE {table} SET badges = badges & $2 WHERE {key} = $1", player_id, ~int(lost))


async def are_due(tx: Transaction, player_id: int) -> bool:
    """Say whether a player's history is still to be searched for badges."""
    return bool(await tx.value("SELECT badges_due FROM players WHERE id = $1", player_id))


async def players_due(tx: Transaction, limit: int) -> list[int]:
    rows = await tx.rows("SELECT id FROM players WHERE badges_due = 1 ORDER BY id LIMIT $1", limit)
    return [unsigned(player_id) for (player_id,) in rows]


async def give_due(tx: Transaction, player_id: int, earned: int) -> None:
    """Give a locked player what their history shows, unless that is done or they have since been deleted."""
    sql = "UPDATE players SET badges = badges | $2, badges_due = 0 WHERE id = $1 AND badges_due = 1"
    await tx.write(sql, player_id, int(earned))


async def past_seats(tx: Transaction, player_id: int, after: int, limit: int) -> list[PastSeat]:
    """Return a player's finished seats after this round, from whichever purse, oldest first."""
    sql = (
        "SELECT s.round_id, s.bet, s.balance, s.net, s.tournament_id IS NOT NULL, r.table_id IS NOT NULL AND "
        "EXISTS (SELECT 1 FROM seats o WHERE o.round_id = s.round_id AND o.seat <> s.seat), r.dealer, s.outcome "
        "FROM seats s JOIN rounds r ON r.id = s.round_id "
        "WHERE s.player_id = $1 AND s.round_id > $2 AND s.net IS NOT NULL ORDER BY s.round_id LIMIT $3"
    )
    rows = await tx.rows(sql, player_id, after, limit)
    return [PastSeat._make((*rest, tuple(dealer.split()), load_outcome(outcome))) for *rest, dealer, outcome in rows]


async def still_secret(tx: Transaction, player_id: int) -> int:
    """Return the bits of the badges that a player earned in the final quarter of a tournament that has not ended."""
    sql = (
        "SELECT s.badges FROM stacks k JOIN tournaments t ON t.id = k.tournament_id "
        "JOIN seats s ON s.tournament_id = t.id AND s.player_id = k.player_id "
        "WHERE k.player_id = $1 AND t.stage = 'running' AND s.early = 0"
    )
    return sum(bits for (bits,) in await tx.rows(sql, player_id))
