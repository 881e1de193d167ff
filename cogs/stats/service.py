"""Reads a player's statistics and badges, and the card that they can post from them."""

from typing import NamedTuple

from blackjack.training.grading import Grade
from bot.play import Refusal, gameplay, skill
from bot.play.badges import BEST_RUNS, DAILY_STREAKS, WIN_STREAKS, best_run
from bot.play.grader import SKILL_MINIMUM
from cogs.daily import service as daily
from cogs.wallet.service import chips_at_stake
from db import Transaction, grades, players, titles
from db.badges import FOR_TITLES, Badge, still_secret
from db.grades import Habit, ReportCard
from db.players import Player, Tally

GRAPH_ROUNDS = 200
HABITS_SHOWN = 3


class Collection(NamedTuple):
    """A player's badges, and how near they are to those that are earned by a count."""

    held: list[Badge]
    progress: dict[Badge, tuple[int, int]]  # the count now, and the count needed


class PlayerCard(NamedTuple):
    player_id: int
    name: str
    skill: float | None
    provisional: bool  # the skill rests on too few decisions to be ranked
    best_streak: int
    daily_streak: int
    badges: list[Badge]
    most_chips: int  # titles held
    best_play: int


def accuracy(report: ReportCard) -> int | None:
    """Return the percentage of decisions that were best. Only a faultless record rounds to 100."""
    best, decisions = report.grades[Grade.BEST], sum(report.grades)
    if not decisions:
        return None
    return 100 if best == decisions else min(round(100 * best / decisions), 99)


def is_provisional(report: ReportCard) -> bool:
    return len(report.losses) < SKILL_MINIMUM


async def collection(tx: Transaction, player_id: int) -> Collection:
    return await _collection(tx, await players.find(tx, player_id), await grades.report_card(tx, player_id))


async def _collection(tx: Transaction, player: Player, report: ReportCard) -> Collection:
    counts = (
        (WIN_STREAKS, player.tally.streak),
        (BEST_RUNS, best_run(report.losses)),
        (DAILY_STREAKS, await daily.current_streak(tx, player.id)),
    )
    progress = {badge: (now, needed) for steps, now in counts for badge, needed in steps.items() if 0 < now < needed}
    return Collection(list(Badge(player.badges)), progress)


async def card(tx: Transaction, player_id: int) -> PlayerCard:
    """Return the figures for the public card that Share posts. Refuse with no round, daily or title."""
    player = await players.find(tx, player_id)
    # Tournament hands alone make no card, as the last of them are secret until the end.
    if not (player.tally.rounds or player.badges & (Badge.FIRST_DAILY | FOR_TITLES)):
        raise Refusal("You have no finished rounds to share. `/deal` starts one.")
    report = await grades.report_card(tx, player_id)
    return PlayerCard(
        player_id=player_id,
        name=player.name,
        skill=skill.score_of(report.losses),
        provisional=is_provisional(report),
        best_streak=player.tally.best_streak,
        daily_streak=await daily.current_streak(tx, player_id),
        badges=list(Badge(player.badges & ~await still_secret(tx, player_id))),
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
    badges: Collection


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
    badges = await _collection(tx, player, card)
    return Stats(player.balance, at_stake, player.tally, card, habits, actual[::-1], expected[::-1], badges)
