"""The card that a player posts from their statistics."""

from typing import NamedTuple

from blackjack.training.grading import Grade
from bot.play import gameplay
from bot.play.refusals import Refusal
from cogs.daily import service as daily
from cogs.wallet.service import chips_at_stake
from db import grades, players, titles
from db.database import Transaction
from db.grades import Habit, ReportCard
from db.players import Tally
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
        raise Refusal("You have no finished rounds to share. `/deal` starts one.")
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
        raise Refusal("You have shared this card already. `/stats` offers a new one.")


async def unshare(tx: Transaction, player_id: int, message_id: int) -> None:
    """For a post that Discord did not take."""
    await players.return_ticket(tx, player_id, message_id)


GRAPH_ROUNDS = 200
HABITS_SHOWN = 3


class Stats(NamedTuple):
    balance: int
    at_stake: int
    tally: Tally
    card: ReportCard
    habits: list[Habit]
    actual: list[float]  # running net in tenths, from just before the oldest round graphed
    expected: list[float]


async def stats(tx: Transaction, player_id: int) -> Stats:
    player = await players.find(tx, player_id)
    card = await grades.report_card(tx, player_id)
    # Backwards from the totals, so the cost does not grow with the number of rounds played.
    actual, expected = [float(player.tally.net)], [card.expected]
    for net, expected_net in await grades.latest_nets(tx, player_id, player.history_after, GRAPH_ROUNDS):
        actual.append(actual[-1] - net)
        expected.append(expected[-1] - expected_net)
    habits = await grades.costliest_habits(tx, player_id, HABITS_SHOWN)
    return Stats(
        balance=player.balance,
        at_stake=await chips_at_stake(tx, player),
        tally=player.tally,
        card=card,
        habits=habits,
        actual=actual[::-1],
        expected=expected[::-1],
    )
