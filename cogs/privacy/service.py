"""Handing a player their data, and erasing it."""

import json
from typing import NamedTuple

from blackjack.counting.practice_shoe import ShoeLog
from blackjack.record import Json
from blackjack.shoe import commitment
from bot.play import gameplay
from bot.play.refusals import Reason, Refusal
from cogs.daily import service as daily
from cogs.fairness.service import record_for
from cogs.tables.service.playing import MessageRef, message_of
from cogs.tournaments.service import awards
from db import counting, grades, personal, players, rounds, tables, tombstones, tournaments
from db.database import Database, Transaction
from db.players import Player
from db.tournaments import Stage, Tournament

PART_BYTES = 8_000_000  # under Discord's smallest upload limit, 10 MiB
UNRANKED_DAYS = 35  # after a deletion: longer than any week or month that it could wipe clean
_ROUNDS_A_READ = 200


class Export(NamedTuple):
    account: bytes
    rounds: bytes
    round_count: int
    more_after: int | None  # the last round in this part, if others follow


class Named(NamedTuple):
    """Those whose messages may still show a deleted player."""

    tables: list[MessageRef]
    tournaments: list[Tournament]


async def export(database: Database, player_id: int, after: int = 0) -> Export:
    """Read in short transactions, so that a long history holds nobody else up."""
    account = json.dumps(await database.read(_account, player_id), indent=1, ensure_ascii=False).encode()
    lines, count = bytearray(), 0
    while page := await database.read(_records, player_id, after):
        for round_id, line in page:
            if lines and len(lines) + len(line) > PART_BYTES:
                return Export(account, bytes(lines), count, after)
            lines += line
            after, count = round_id, count + 1
    return Export(account, bytes(lines), count, None)


async def _known(tx: Transaction, player_id: int) -> Player:
    player = await players.find(tx, player_id)
    if not player.era:
        raise players.BeingErased if await players.being_erased(tx, player_id) else Refusal(Reason.NOTHING_STORED)
    return player


async def _account(tx: Transaction, player_id: int) -> Json:
    player = await _known(tx, player_id)
    return {
        "note": "Amounts in this file are in tenths of a chip. Stakes and returns are in the rounds file, in chips.",
        "user_id": str(player_id),
        "name": player.name,
        "balance": player.balance,
        "last_bet": player.last_bet,
        "phrase": player.phrase,
        "next_seed_sha256": commitment(player.next_seed),
        "unfinished_round": player.open_round,
        "unranked_until": player.back_in_rankings(tx.now),
        "statistics": player.tally._asdict(),
        "latest_decision_losses": [round(loss, 6) for loss in (await grades.report_card(tx, player_id)).losses],
        "counting_shoe_seed": await _spent_shoe_seed(tx, player_id),
        **await personal.collect(tx, player_id),
    }


async def _spent_shoe_seed(tx: Transaction, player_id: int) -> str | None:
    shoe = await counting.progress(tx, player_id, counting.Step.SHOE)
    return shoe.seed.hex() if isinstance(shoe.exercise, ShoeLog) and shoe.exercise.ended else None


async def _records(tx: Transaction, player_id: int, after: int) -> list[tuple[int, bytes]]:
    lines = []
    for stored in await rounds.earliest(tx, player_id, after, _ROUNDS_A_READ):
        seat = stored.seat_of(player_id) or 0
        moves = stored.seats[seat].moves
        record = record_for(stored, seat) | {
            "dealt_at": stored.dealt_at,
            "server": stored.guild_id and str(stored.guild_id),
            "tournament_id": stored.tournament_id,
            "your_seat": seat,
            "hinted": [index for index, played in enumerate(moves) if played.hinted],
            "timed_out": [index for index, played in enumerate(moves) if played.timed_out],
        }
        lines.append((stored.id, json.dumps(record).encode() + b"\n"))
    return lines


async def ask_erase(tx: Transaction, player_id: int) -> int:
    """The era that a confirmation must carry."""
    player = await _known(tx, player_id)
    await gameplay.require_no_stake(tx, player)
    return player.era


async def erase(tx: Transaction, player_id: int, era: int, *, replayed: bool = False) -> Named:
    """From here on the player is gone. A long history takes `finish_erasing` too.

    Say `replayed` where a restore repeats an earlier deletion, whose days out of the rankings do not start again.
    """
    await personal.lock_tables_and_tournaments(tx, player_id)
    await tx.lock(player_id)
    ids = await personal.lock_tables_and_tournaments(tx, player_id)  # any that they joined while we waited
    if await ask_erase(tx, player_id) != era:
        raise Refusal(Reason.ANSWERED_ALREADY)
    await daily.remember_tries(tx, player_id)
    if not replayed:
        await tombstones.add(tx, tombstones.DELETIONS, player_id, until=int(tx.now) + UNRANKED_DAYS * daily.DAY_SECONDS)
    for each in ids:
        await awards.note_departure(tx, each, player_id)
    await personal.erase(tx, player_id)
    await personal.sweep(tx, player_id)
    theirs = [table for each in ids if (table := await tables.find(tx, each))]
    for table in theirs:
        await tables.save(tx, table)
    entered = [tournament for each in ids if (tournament := await tournaments.find(tx, each))]
    return Named([message_of(table) for table in theirs], [each for each in entered if each.stage is Stage.RUNNING])


async def finish_erasing(database: Database, player_id: int) -> None:
    """In short transactions, so that a long history holds nobody else up."""
    while not await database.write(personal.sweep, player_id):
        pass
    await database.scrub()


async def tidy_up(database: Database) -> None:
    """Finish the deletions that a stop cut short, and drop the marks whose time is up."""
    for player_id in await database.read(personal.unswept):
        await finish_erasing(database, player_id)
    for scope in await database.read(tombstones.expired):
        await database.write(tombstones.drop_expired, scope)
