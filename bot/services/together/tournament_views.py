"""What anyone may see of a server's tournaments, and what an entrant may see of their own hands."""

from typing import NamedTuple

from bot.services.refusals import Reason, Refusal
from db import rounds, stacks, tournaments
from db.database import Transaction
from db.rounds import StoredRound
from db.stacks import Holder, Stack
from db.standings import Ranking
from db.titles import Title
from db.tournaments import Stage, Tournament

_RESULTS_LISTED = 3


class Overview(NamedTuple):
    tournament: Tournament
    entrants: int
    ranking: Ranking
    titles: dict[Title, list[Holder]]  # empty until there is a result


class Listing(NamedTuple):
    running: list[Tournament]
    scheduled: list[Tournament]
    ended: list[Tournament]


class OwnHands(NamedTuple):
    tournament: Tournament
    stack: Stack
    place: int | None
    rounds: list[StoredRound]


async def overview(tx: Transaction, tournament_id: int, player_id: int = 0) -> Overview:
    if (tournament := await tournaments.find(tx, tournament_id)) is None:
        raise Refusal(Reason.TOURNAMENT_CANCELLED)
    return Overview(
        tournament=tournament,
        entrants=await stacks.count(tx, tournament_id),
        ranking=await stacks.ranking(tx, tournament_id, player_id),
        titles={title: await stacks.holders(tx, tournament_id, title) for title in Title if tournament.has_result},
    )


async def listing(tx: Transaction, guild_id: int) -> Listing:
    return Listing(
        running=await tournaments.in_server(tx, guild_id, Stage.RUNNING),
        scheduled=await tournaments.in_server(tx, guild_id, Stage.SCHEDULED),
        ended=await tournaments.latest_ended(tx, guild_id, _RESULTS_LISTED),
    )


async def own_hands(tx: Transaction, tournament_id: int, player_id: int) -> OwnHands:
    if (found := await stacks.find(tx, tournament_id, player_id)) is None:
        raise Refusal(Reason.NOT_ENTERED)
    tournament, stack = found
    if not tournament.has_result:
        raise Refusal(Reason.TOURNAMENT_NOT_OVER)
    return OwnHands(
        tournament=tournament,
        stack=stack,
        place=await stacks.place(tx, tournament_id, player_id, stack.shown),
        rounds=await rounds.in_tournament(tx, tournament_id, player_id),
    )
