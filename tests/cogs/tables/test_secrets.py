"""What a table's screens are handed holds no seed."""

from bot.play.invoker import Invoker
from cogs.tables.service import managing, playing
from db import tables

OPENER = Invoker(1, 7, channel_id=10)


async def test_neither_the_message_nor_the_panel_is_handed_the_next_seed(database):
    table_id, _ = await database.write(managing.open_table, OPENER, managing.TableOptions())
    handed = [
        await database.read(playing.state, table_id),
        await database.read(managing.panel, OPENER, table_id),
        await database.write(managing.change, OPENER, table_id, managing.TableOptions()),
        await database.write(managing.change, OPENER, table_id, managing.TableOptions(seats=3)),
        await database.write(managing.remove, OPENER, table_id, Invoker(2, 7)),
        await database.write(managing.let_back, OPENER, table_id, 2),
        await database.write(managing.close, OPENER, table_id),
    ]
    assert [each.table.next_seed for each in handed] == [b""] * len(handed)
    assert (await database.read(tables.find, table_id)).next_seed
