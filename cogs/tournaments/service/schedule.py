"""A tournament's start and close, and what downtime does to them."""

from dataclasses import replace

from blackjack.rules import Rules
from bot.play import rules_policy
from cogs.tournaments.service.rules import MAX_BET, MIN_BET
from db import Transaction, servers, tombstones, tournaments
from db.servers import Server
from db.standings import WEEK_SECONDS as WEEK
from db.tournaments import Ending, Stage, Tournament

MOST_AT_ONCE = 3
HEARTBEAT_SECONDS = 60  # how often the timer notes that a tournament can be played, or tries a full server again
RETRY_SECONDS = 30  # before an end that was interrupted is tried again


def rules_in(server: Server, rules: Rules) -> Rules:
    """Return the nearest rules that the server allows, with a tournament's limits in place of the server's."""
    return replace(rules_policy.bound(rules, server), min_bet=MIN_BET, max_bet=MAX_BET)


async def start(tx: Transaction, tournament: Tournament) -> None:
    tournament.stage, tournament.ends_at = Stage.RUNNING, tx.now + tournament.seconds
    await _heartbeat(tx, tournament)


async def _heartbeat(tx: Transaction, tournament: Tournament) -> None:
    tournament.alive_at, tournament.deadline = tx.now, min(tournament.ends_at, tx.now + HEARTBEAT_SECONDS)
    await tournaments.save(tx, tournament)


async def close(tx: Transaction, tournament: Tournament, ending: Ending) -> None:
    """Stop all play in a tournament. `ending.settle` then works out its result."""
    tournament.stage, tournament.ending, tournament.ends_at = Stage.SETTLING, ending, min(tournament.ends_at, tx.now)
    await tombstones.drop(tx, tournament.past_entrants)
    await tombstones.drop(tx, tournament.past_opener)
    await _check_again_in(tx, tournament, RETRY_SECONDS)


async def _check_again_in(tx: Transaction, tournament: Tournament, seconds: float) -> None:
    tournament.deadline = tx.now + seconds
    await tournaments.save(tx, tournament)


async def expire(tx: Transaction, tournament_id: int, by: float) -> Tournament | None:
    """Act on a deadline that had passed by then. Return the tournament if its messages need any work."""
    if (found := await tournaments.find(tx, tournament_id)) and found.stage is Stage.SCHEDULED:
        await tx.lock(found.guild_id)
    tournament = await tournaments.lock(tx, tournament_id)
    if tournament is None or tournament.deadline is None or tournament.deadline > by:
        return None
    if tournament.stage is Stage.SCHEDULED:
        if len(await tournaments.in_server(tx, tournament.guild_id, Stage.RUNNING)) >= MOST_AT_ONCE:
            await _check_again_in(tx, tournament, HEARTBEAT_SECONDS)
            return None
        server = await servers.find(tx, tournament.guild_id)
        tournament.rules = rules_in(server, tournament.rules)
        tournament.language = server.language or tournament.language
        tournament.starts_at += WEEK * max(0, (tx.now - tournament.starts_at) // WEEK)  # skip any missed weeks
        await start(tx, tournament)
    elif tournament.stage is not Stage.RUNNING:
        await _check_again_in(tx, tournament, RETRY_SECONDS)
    elif tournament.ends_at <= by:
        await close(tx, tournament, Ending.ON_TIME)
    else:
        await _heartbeat(tx, tournament)
        return tournament if tournament.message_id is None else None
    return tournament


async def resume(tx: Transaction, tournament_id: int) -> Tournament | None:
    """Carry on after downtime. A tournament that would have ended meanwhile gets back the time that it had left."""
    tournament = await tournaments.lock(tx, tournament_id)
    if tournament is None or tournament.stage in (Stage.SCHEDULED, Stage.OVER):
        return None
    if tournament.stage is not Stage.RUNNING:
        await _check_again_in(tx, tournament, RETRY_SECONDS)
        return tournament
    if tournament.ends_at <= tx.now:
        tournament.ends_at = tx.now + max(tournament.ends_at - tournament.alive_at, HEARTBEAT_SECONDS)
    tournament.ends_at = min(tournament.ends_at, tx.now + tournament.seconds)  # the host's clock may have been set back
    await _heartbeat(tx, tournament)
    return tournament


def next_start(tournament: Tournament, now: float) -> float:
    """Return a weekly tournament's next start, skipping any week whose tournament would be over by now."""
    return tournament.starts_at + WEEK * max(1, (now - tournament.seconds - tournament.starts_at) // WEEK + 1)
