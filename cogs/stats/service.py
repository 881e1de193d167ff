"""The card that a player posts from their statistics."""

from typing import NamedTuple

from blackjack.training.grading import Grade
from bot.play import gameplay
from bot.play.refusals import Reason, Refusal
from cogs.daily import service as daily
from db import grades, players, titles
from db.database import Transaction
from db.grades import ReportCard
from db.titles import Titles


class PlayerCard(NamedTuple):
    player_id: int
    name: str
    rounds: int
    accuracy: int | None
    expected: int  # this and luck add up to the net
    luck: int
    streak: int
    titles: Titles


def accuracy(report: ReportCard) -> int | None:
    """In percent. Only a faultless record rounds to 100."""
    best, decisions = report.grades[Grade.BEST], sum(report.grades)
    if not decisions:
        return None
    return 100 if best == decisions else min(round(100 * best / decisions), 99)


async def card(tx: Transaction, player_id: int) -> PlayerCard:
    player = await players.find(tx, player_id)
    if not player.tally.rounds:
        raise Refusal(Reason.NOTHING_TO_SHARE)
    report = await grades.report_card(tx, player_id)
    expected = round(report.expected)
    return PlayerCard(
        player_id=player_id,
        name=player.name,
        rounds=player.tally.rounds,
        accuracy=accuracy(report),
        expected=expected,
        luck=player.tally.net - expected,
        streak=await daily.current_streak(tx, player_id),
        titles=await titles.held_by(tx, player_id),
    )


async def share(tx: Transaction, player_id: int, message_id: int) -> None:
    """Each message's button posts once."""
    await gameplay.lock_existing(tx, player_id)
    if not await players.spend_ticket(tx, player_id, message_id):
        raise Refusal(Reason.STATS_SHARED_ALREADY)


async def unshare(tx: Transaction, player_id: int, message_id: int) -> None:
    """For a post that Discord did not take."""
    await players.return_ticket(tx, player_id, message_id)
