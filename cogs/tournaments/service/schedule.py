"""A tournament's start and close, and what downtime does to them."""

from dataclasses import replace

from blackjack.rules import Rules
from bot.play import rules_policy
from db import servers, tombstones, tournaments
from db.database import Transaction
from db.servers import Server
from db.stacks import MAX_BET, MIN_BET
from db.standings import WEEK_SECONDS as WEEK
from db.tournaments import Ending, Stage, Tournament

MOST_AT_ONCE = 3
PULSE_SECONDS = 60  # how often the timer notes that a tournament can be played, or tries a full server again
RETRY_SECONDS = 30  # for an end that was cut short


def rules_in(server: Server, rules: Rules) -> Rules:
    """The nearest game that the server allows. Its limits are for wallets, so they do not bind a stack."""
    return replace(rules_policy.bound(rules, server), min_bet=MIN_BET, max_bet=MAX_BET)


async def start(tx: Transaction, tournament: Tournament) -> None:
    tournament.stage, tournament.ends_at = Stage.RUNNING, tx.now + tournament.seconds
    await _note_alive(tx, tournament)


async def _note_alive(tx: Transaction, tournament: Tournament) -> None:
    tournament.alive_at, tournament.deadline = tx.now, min(tournament.ends_at, tx.now + PULSE_SECONDS)
    await tournaments.save(tx, tournament)


async def close(tx: Transaction, tournament: Tournament, ending: Ending) -> None:
    """Nobody can play from here on. The rest is `tournament_end`."""
    tournament.stage, tournament.ending, tournament.ends_at = Stage.SETTLING, ending, min(tournament.ends_at, tx.now)
    await tombstones.drop(tx, tournament.past_entrants)
    await tombstones.drop(tx, tournament.past_opener)
    await _look_again(tx, tournament, RETRY_SECONDS)


async def _look_again(tx: Transaction, tournament: Tournament, seconds: float) -> None:
    tournament.deadline = tx.now + seconds
    await tournaments.save(tx, tournament)


async def expire(tx: Transaction, tournament_id: int, by: float) -> Tournament | None:
    """Act on a deadline that had passed by then. None if nothing is left to do about it."""
    if (found := await tournaments.find(tx, tournament_id)) and found.stage is Stage.SCHEDULED:
        await tx.lock(found.guild_id)
    tournament = await tournaments.lock(tx, tournament_id)
    if tournament is None or tournament.deadline is None or tournament.deadline > by:
        return None
    if tournament.stage is Stage.SCHEDULED:
        if len(await tournaments.in_server(tx, tournament.guild_id, Stage.RUNNING)) >= MOST_AT_ONCE:
            await _look_again(tx, tournament, PULSE_SECONDS)
            return None
        server = await servers.find(tx, tournament.guild_id)
        tournament.rules = rules_in(server, tournament.rules)
        tournament.language = server.language or tournament.language
        tournament.starts_at += WEEK * max(0, (tx.now - tournament.starts_at) // WEEK)  # it stands for the latest week
        await start(tx, tournament)
    elif tournament.stage is not Stage.RUNNING:
        await _look_again(tx, tournament, RETRY_SECONDS)
    elif tournament.ends_at <= by:
        await close(tx, tournament, Ending.ON_TIME)
    else:
        await _note_alive(tx, tournament)
        return tournament if tournament.message_id is None else None
    return tournament


async def resume(tx: Transaction, tournament_id: int) -> Tournament | None:
    """After downtime. One that would have ended in it gets back the time that it had left."""
    tournament = await tournaments.lock(tx, tournament_id)
    if tournament is None or tournament.stage in (Stage.SCHEDULED, Stage.OVER):
        return None
    if tournament.stage is not Stage.RUNNING:
        await _look_again(tx, tournament, RETRY_SECONDS)
        return tournament
    if tournament.ends_at <= tx.now:
        tournament.ends_at = tx.now + max(tournament.ends_at - tournament.alive_at, PULSE_SECONDS)
    tournament.ends_at = min(tournament.ends_at, tx.now + tournament.seconds)  # the host's clock may have been set back
    await _note_alive(tx, tournament)
    return tournament


async def posted(tx: Transaction, tournament_id: int, message_id: int) -> None:
    """Its message is up, or with 0 never can be."""
    if tournament := await tournaments.lock(tx, tournament_id):
        tournament.message_id = message_id
        await tournaments.save(tx, tournament)


def next_start(tournament: Tournament, now: float) -> float:
    """A week on from the planned start. A week whose tournament would be over by now is skipped."""
    return tournament.starts_at + WEEK * max(1, (now - tournament.seconds - tournament.starts_at) // WEEK + 1)
