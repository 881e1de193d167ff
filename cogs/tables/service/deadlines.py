"""A shared table's deadlines. A clock runs only once the screen that shows it has landed."""

from bot.play import gameplay
from bot.play.message_ref import MessageRef
from cogs.tables.service import seating
from cogs.tables.service.playing import (
    TableState,
    allowance,
    deal,
    message_of,
    move_on,
    round_in_play,
    start_clock,
    wind_clock,
)
from db import tables
from db.database import Transaction
from db.tables import Deadline, News, TablePhase

SPREAD_SECONDS = 120  # over which idle tables that restart together close
_COUNTDOWN_SLACK_SECONDS = 3


async def landed(tx: Transaction, shown: TableState, message_id: int, *, afresh: bool = False) -> MessageRef | None:
    """A message now shows this state, or is out of reach. Returns where to draw again, if what it shows is outdated.

    `afresh` is for a turn whose clock has been running out of sight.
    """
    table = await tables.lock(tx, shown.table_id)
    if table is None:
        return None if shown.phase is TablePhase.CLOSED else shown.message._replace(message_id=message_id)
    if message_id < (table.message_id or 0):  # the newest message is the table's
        return None
    if shown.phase is TablePhase.CLOSED:
        await tables.delete(tx, table)
        return None
    # A post that was sent again, as its reply was lost, may have replaced the screens of the presses in between.
    if table.playing and shown.message.message_id != message_id == table.message_id:
        await start_clock(tx, table)
        return message_of(table)
    outdated = message_id != shown.message.message_id and table.version != shown.version
    table.message_id = message_id
    if 0 < table.unseen <= shown.version or (afresh and table.playing and not table.unseen):
        table.unseen = 0
        wind_clock(table, tx.now)
        outdated |= table.deadline - shown.deadline > _COUNTDOWN_SLACK_SECONDS
    await tables.save(tx, table, shown=table.version == shown.version)
    return message_of(table) if outdated else None


async def expire(tx: Transaction, table_id: int, by: float) -> MessageRef | None:
    """Act on a deadline that had passed by then. None if a press or another process got there first."""
    table = await tables.lock(tx, table_id)
    if table is None or table.deadline > by:
        return None
    was_in_play = message_of(table).urgent
    if table.unseen and table.message_id:
        table.deadline = tx.now + allowance(table)
        await tables.save(tx, table)
    elif table.phase is TablePhase.PLAYING:
        stored = await round_in_play(tx, table)
        after = await gameplay.time_out(tx, stored, stored.as_it_stands())
        await move_on(tx, table, stored, after)
    elif table.phase is TablePhase.BETTING:
        await deal(tx, table)
    elif table.message_id:
        table.closing, table.news = True, News.IDLED
        await start_clock(tx, table)
    else:
        await tables.delete(tx, table)
    return message_of(table)._replace(urgent=was_in_play)


async def sit_out_deadlines(tx: Transaction, by: float) -> list[Deadline]:
    return await tables.lapsed_sit_outs(tx, seating.SIT_OUT_SECONDS, by)


async def end_sit_outs(tx: Transaction, table_id: int, by: float) -> MessageRef | None:
    """Nobody else has bet, so those who sat out may play again. None if a bet got there first."""
    if (table := await tables.lock(tx, table_id)) is None:
        return None
    lapsed = [bet for bet in await tables.bets(tx, table) if bet.sits_out and not seating.sits_out(table, bet, by)]
    if not lapsed:
        return None
    for bet in lapsed:
        await tables.save_bet(tx, table.id, bet._replace(sits_out=0))
    await tables.save(tx, table)
    return message_of(table)


async def resume(tx: Transaction, table_id: int) -> MessageRef | None:
    """After downtime, whatever clock was running starts again in full. None if the message can stay as it is."""
    table = await tables.lock(tx, table_id)
    if table is None:
        return None
    if message_of(table).urgent:
        await start_clock(tx, table)
    else:
        table.deadline = tx.now + allowance(table) + table.id % (1000 * SPREAD_SECONDS) / 1000
        table.opened_at = min(table.opened_at, tx.now)  # the host's clock may have been set back
        await tables.save(tx, table, shown=not table.behind)
    return message_of(table) if table.unseen or (table.behind and table.message_id) else None
