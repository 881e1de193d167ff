"""A player's balance, history, statistics and fresh start."""

from typing import NamedTuple

from blackjack.cards import Card
from blackjack.payout import Outcome
from bot.services import play
from bot.services.refusals import Reason, Refusal
from db import grades, players, rounds, servers, standings, tables
from db.database import Transaction
from db.grades import Habit, ReportCard
from db.players import Tally
from db.standings import Standing

HISTORY_PAGE = 5
GRAPH_ROUNDS = 200
HABITS_SHOWN = 3


class Balance(NamedTuple):
    chips: int
    at_stake: int
    table_channel_id: int | None
    min_bet: int


class PastRound(NamedTuple):
    round_id: int
    table: str
    shared: bool
    dealt_at: int
    dealer: tuple[Card, ...]
    outcome: Outcome
    decisions: int


class History(NamedTuple):
    page: int
    pages: int
    rounds: list[PastRound]


class Stats(NamedTuple):
    balance: int
    tally: Tally
    card: ReportCard
    habits: list[Habit]
    actual: list[float]  # running net in tenths, from just before the oldest round graphed
    expected: list[float]


class Leaderboard(NamedTuple):
    by_net: list[Standing]
    by_skill: list[Standing]
    own: Standing | None


async def balance(tx: Transaction, player_id: int, guild_id: int | None) -> Balance:
    player = await players.find(tx, player_id)
    table = None if player.open_table is None else await tables.find(tx, player.open_table)
    at_stake = 0
    if player.open_round and (stored := await rounds.find(tx, player.open_round)):
        at_stake = stored.as_it_stands().view.seats[stored.seat_of(player_id) or 0].staked
    elif table:
        at_stake = (await tables.bet_of(tx, table.id, player_id)).amount
    min_bet = (await servers.find(tx, guild_id)).rules().min_bet
    return Balance(player.balance, at_stake, table.channel_id if table else None, min_bet)


async def history(tx: Transaction, player_id: int, page: int) -> History:
    player = await players.find(tx, player_id)
    pages = max(1, -(-player.tally.rounds // HISTORY_PAGE))
    page = min(max(page, 1), pages)
    past = []
    for stored in await rounds.latest(tx, player_id, player.history_after, HISTORY_PAGE, (page - 1) * HISTORY_PAGE):
        seat = stored.seats[stored.seat_of(player_id) or 0]
        outcome, shared = seat.outcome, stored.table_id is not None
        assert outcome is not None and stored.dealer is not None
        past.append(
            PastRound(stored.id, stored.rules.name, shared, stored.dealt_at, stored.dealer, outcome, len(seat.moves))
        )
    return History(page, pages, past)


async def stats(tx: Transaction, player_id: int) -> Stats:
    player = await players.find(tx, player_id)
    card = await grades.report_card(tx, player_id)
    # Backwards from the totals, so the cost does not grow with the number of rounds played.
    actual, expected = [float(player.tally.net)], [card.expected]
    for net, expected_net in await grades.latest_nets(tx, player_id, player.history_after, GRAPH_ROUNDS):
        actual.append(actual[-1] - net)
        expected.append(expected[-1] - expected_net)
    habits = await grades.costliest_habits(tx, player_id, HABITS_SHOWN)
    return Stats(player.balance, player.tally, card, habits, actual[::-1], expected[::-1])


async def leaderboard(tx: Transaction, guild_id: int, player_id: int) -> Leaderboard:
    own = await standings.of_player(tx, guild_id, player_id)
    return Leaderboard(await standings.by_net(tx, guild_id), await standings.by_skill(tx, guild_id), own)


async def ask_reset(tx: Transaction, player_id: int) -> tuple[int, int]:
    """The era that a confirmation must carry, and the balance that it would replace."""
    player = await players.claim(tx, player_id)
    await play.require_no_stake(tx, player)
    return player.era, player.balance


async def reset(tx: Transaction, player_id: int, era: int) -> None:
    player = await players.claim(tx, player_id)
    await play.require_no_stake(tx, player)
    if era != player.era:
        raise Refusal(Reason.ANSWERED_ALREADY)
    await players.start_afresh(tx, player)
    await grades.start_afresh(tx, player_id)
