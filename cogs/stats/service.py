"""Reads a player's statistics, and the card that they can post from them."""

from typing import NamedTuple

from blackjack.training.grading import Grade
from bot.play import Refusal, gameplay
from cogs.daily import service as daily
from cogs.wallet.service import chips_at_stake
from db import Transaction, grades, players, titles
from db.grades import Habit, ReportCard
from db.players import Tally

GRAPH_ROUNDS = 200
HABITS_SHOWN = 3


class PlayerCard(NamedTuple):
    player_id: int
    name: str
    rounds: int
    accuracy: int | None  # in percent
    skill: int  # the expected net, in tenths of a chip. This and luck add up to the net
    luck: int
    streak: int
    most_chips: int  # titles held
    best_play: int


def accuracy(report: ReportCard) -> int | None:
    """Return the percentage of decisions that were best. Only a faultless record rounds to 100."""
    best, decisions = report.grades[Grade.BEST], sum(report.grades)
    if not decisions:
        return None
    return 100 if best == decisions else min(round(100 * best / decisions), 99)


async def card(tx: Transaction, player_id: int) -> PlayerCard:
    """Return the figures for the public card that Share posts. Refuse if the player has finished no round."""
    player = await players.find(tx, player_id)
    if not player.tally.rounds:
        raise Refusal("You have no finished rounds to share. `/deal` starts one.")
    report = await grades.report_card(tx, player_id)
    skill = round(report.expected)
    return PlayerCard(
        player_id=player_id,
        name=player.name,
        rounds=player.tally.rounds,
        accuracy=accuracy(report),
        skill=skill,
        luck=player.tally.net - skill,
        streak=await daily.current_streak(tx, player_id),
        **(await titles.held_by(tx, player_id))._asdict(),
    )


async def share(tx: Transaction, player_id: int, message_id: int) -> None:
    """Spend a message's Share button, or refuse if it has been used."""
    await gameplay.lock_existing(tx, player_id)
    if not await players.spend_ticket(tx, player_id, message_id):
        raise Refusal("You have shared this card already. `/stats` offers a new one.")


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
    at_stake = await chips_at_stake(tx, player)
    return Stats(player.balance, at_stake, player.tally, card, habits, actual[::-1], expected[::-1])
