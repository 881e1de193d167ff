"""A shared table's deadlines. A clock runs only once the screen that shows it has reached Discord."""

from bot.play import MessageRef, gameplay
from cogs.tables.service import playing, seating
from db import Transaction, tables
from db.tables import Table, TableNotice, TablePhase

SPREAD_SECONDS = 120  # after a restart, idle tables close over this long and not all at once
_COUNTDOWN_SLACK_SECONDS = 3


async def record_shown(tx: Transaction, shown: Table, message_id: int, restart_turn: bool) -> MessageRef | None:
    """Record that a message now shows this table, or never can, and start the clock that waited for it.

    Return the message if it is already outdated. Say `restart_turn` if the turn's clock ran while it was out of reach.
    """
    table = await tables.lock(tx, shown.id)
    if table is None:
        return None if shown.phase is TablePhase.CLOSED else playing.message_of(shown)._replace(message_id=message_id)
    if message_id < (table.message_id or 0):  # the newest message is the table's
        return None
    if shown.phase is TablePhase.CLOSED:
        await tables.delete(tx, table)
        return None
    # A post that was sent again, as its reply was lost, may have replaced the screens of the presses in between.
    if table.playing and shown.message_id != message_id == table.message_id:
        await playing.start_clock(tx, table)
        return playing.message_of(table)
    outdated = message_id != shown.message_id and table.version != shown.version
    table.message_id = message_id
    awaited_screen_shown = table.clock_waiting_for_screen and table.awaited_version <= shown.version
    if awaited_screen_shown or (restart_turn and table.playing and not table.clock_waiting_for_screen):
        table.awaited_version = 0
        playing.reset_deadline(table, tx.now)
        outdated |= table.deadline - shown.deadline > _COUNTDOWN_SLACK_SECONDS
    await tables.save(tx, table, shown=table.version == shown.version)
    return playing.message_of(table) if outdated else None


async def expire(tx: Transaction, table_id: int, by: float) -> MessageRef | None:
    """Act on a deadline that had passed by then, and return the message to redraw. A press may have come first."""
    table = await tables.lock(tx, table_id)
    if table is None or table.deadline > by:
        return None
    was_in_play = playing.message_of(table).urgent
    if table.clock_waiting_for_screen and table.message_id:
        table.deadline = tx.now + playing.clock_seconds(table)
        await tables.save(tx, table)
    elif table.phase is TablePhase.PLAYING:
        stored = await playing.round_in_play(tx, table)
        after = await gameplay.time_out(tx, stored, stored.as_it_stands())
        await playing.advance(tx, table, stored, after)
    elif table.phase is TablePhase.BETTING:
        await playing.deal(tx, table)
    elif table.message_id:
        table.closing, table.notice = True, TableNotice.IDLED
        await playing.start_clock(tx, table)
    else:
        await tables.delete(tx, table)
    return playing.message_of(table)._replace(urgent=was_in_play)


async def end_sit_outs(tx: Transaction, table_id: int, by: float) -> MessageRef | None:
    """Let those who sit out play again, as nobody else has bet. Return the message to redraw, if any."""
    if (table := await tables.lock(tx, table_id)) is None:
        return None
    lapsed = [
        bet for bet in await tables.bets(tx, table) if bet.sit_out_round and not seating.is_sitting_out(table, bet, by)
    ]
    if not lapsed:
        return None
    for bet in lapsed:
        await tables.save_bet(tx, table.id, bet._replace(sit_out_round=0))
    await tables.save(tx, table)
    return playing.message_of(table)


async def resume(tx: Transaction, table_id: int) -> MessageRef | None:
    """Start a table's clock again in full after downtime. Return the message to redraw, if any."""
    table = await tables.lock(tx, table_id)
    if table is None:
        return None
    if playing.message_of(table).urgent:
        await playing.start_clock(tx, table)
    else:
        table.deadline = tx.now + playing.clock_seconds(table) + table.id % (1000 * SPREAD_SECONDS) / 1000
        table.opened_at = min(table.opened_at, tx.now)  # the host's clock may have been set back
        await tables.save(tx, table, shown=not table.message_outdated)
    redraw = table.clock_waiting_for_screen or (table.message_outdated and table.message_id)
    return playing.message_of(table) if redraw else None
