"""The part that shared tables take in a deletion, a restore and a change of settings."""

from collections.abc import Callable

from bot.play import MessageRef
from bot.play.hooks import Hooks
from cogs.tables.service import managing, seating
from cogs.tables.service.playing import message_of, return_bet, start_clock
from db import Database, Transaction, tables
from db.servers import Server


class TableHooks(Hooks):
    async def before_deletion(self, tx: Transaction, player_id: int, locked: list[int]) -> list[MessageRef]:
        theirs = [table for each in locked if (table := await tables.find(tx, each))]
        for table in theirs:
            if table.opener_id == player_id:
                table.opener_id = None
            await tables.save(tx, table)
        return [message_of(table) for table in theirs]

    async def before_restore(self, tx: Transaction) -> None:
        """Put every table back to waiting for bets. Its unfinished round is void already."""
        for table in await tables.every(tx):
            if table.playing:
                table.playing, table.round_id = False, None
            for bet in seating.placed_bets(await tables.bets(tx, table)):  # their players may have left since
                await return_bet(tx, table, bet)
            await start_clock(tx, table)  # which also has its message drawn again

    async def settings_changed(
        self, database: Database, guild_id: int, before: Server, redraw: Callable[[MessageRef], None]
    ) -> None:
        """Fit the server's tables to its new settings. A stop half way does no harm, as each deal checks them too."""
        for table_id in await database.read(tables.in_server, guild_id):
            if message := await database.write(managing.follow_settings, table_id, before):
                redraw(message)
