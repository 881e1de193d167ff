"""The daily ten: the same decisions for everyone on one UTC day, played once."""

from typing import NamedTuple

from blackjack.coach.puzzles import DAILY_PUZZLES, Puzzle, daily_puzzles
from blackjack.rules import Move
from blackjack.shoe import new_seed
from bot.services.play import Visitor
from bot.services.refusals import Reason, Refusal
from bot.services.training import Answer, solve_answer
from bot.services.workers import Lane
from db import dailies, players
from db.dailies import Place, Run
from db.database import Database, Transaction

DAY_SECONDS = 86_400
_GRACE_SECONDS = 3_600  # to finish a run that midnight has cut into


class Daily(NamedTuple):
    day: int
    run: Run
    puzzle: Puzzle | None  # None once the run is finished
    ranking: list[Place]
    previous: Answer | None = None
    too_late: bool = False  # the press was for a day that has closed


async def _today(tx: Transaction) -> tuple[int, tuple[Puzzle, ...]]:
    day = int(tx.now // DAY_SECONDS)
    return day, await dailies.puzzles(tx, day)


async def _if_still_open(tx: Transaction, day: int) -> tuple[Puzzle, ...]:
    return await dailies.puzzles(tx, day) if 0 <= tx.now - day * DAY_SECONDS < DAY_SECONDS + _GRACE_SECONDS else ()


async def start(database: Database, lane: Lane, visitor: Visitor) -> Daily:
    day, puzzles = await database.read(_today)
    if not puzzles:
        # The seed is random and is thrown away, so nothing about a day can be worked out beforehand.
        await database.write(dailies.offer_puzzles, day, await lane.run(visitor.player_id, daily_puzzles, new_seed()))
    return await database.write(_record, visitor, day, 0, None)


async def answer(database: Database, lane: Lane, visitor: Visitor, day: int, index: int, move: Move) -> Daily:
    puzzles = await database.read(_if_still_open, day)
    if index >= len(puzzles):
        return (await start(database, lane, visitor))._replace(too_late=not puzzles)
    # Solved before it is known to be this player's next question, but shown only if it is.
    given = await solve_answer(lane, visitor.player_id, puzzles[index], move)
    return await database.write(_record, visitor, day, index, given)


async def _record(tx: Transaction, visitor: Visitor, day: int, index: int, given: Answer | None) -> Daily:
    player_id, guild_id = visitor
    await players.claim(tx, player_id)
    run = await dailies.run_of(tx, player_id, day)
    if index != len(run.losses):
        given = None
    if given:
        run = Run((*run.losses, given.loss))
        if len(run.losses) == DAILY_PUZZLES:
            run = run._replace(streak=(await dailies.run_of(tx, player_id, day - 1)).streak + 1)
        await dailies.save_run(tx, player_id, day, run)
    if not run.streak:
        return Daily(day, run, (await dailies.puzzles(tx, day))[len(run.losses)], [], given)
    if guild_id is None:
        return Daily(day, run, None, [], given)
    await dailies.enter_ranking(tx, player_id, day, guild_id, run)
    return Daily(day, run, None, await dailies.ranking(tx, guild_id, day), given)


async def finished_run(tx: Transaction, player_id: int, day: int) -> Run:
    run = await dailies.run_of(tx, player_id, day)
    if not run.streak:
        raise Refusal(Reason.DAILY_UNFINISHED)
    return run
