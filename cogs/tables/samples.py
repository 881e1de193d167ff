from blackjack.rules import CLASSIC, Move
from blackjack.shoe import commitment
from bot.host.doctor.gallery import INVOKER, PLAYER, Gallery
from bot.play.gameplay import button_step, passive_move
from cogs.tables.screens import manage, table
from cogs.tables.service import betting, managing, playing
from cogs.tables.service.betting import Betting


async def show_all(gallery: Gallery) -> None:
    table_id, _ = await gallery.write(managing.open_table, INVOKER, managing.TableOptions(seats=2))
    state = await gallery.read(playing.state, table_id)
    gallery.show(table.table_screen, state, gallery.faces)
    while state and (state.round is None or state.round.view.finished):
        number = state.table.next_round
        for invoker in (INVOKER, INVOKER._replace(player_id=PLAYER + 1)):
            await gallery.write(betting.press, invoker, table_id, number, Betting.CHIP, CLASSIC.min_bet)
            await gallery.write(betting.press, invoker, table_id, number, Betting.PLACE)
        state = await gallery.read(playing.state, table_id)
    gallery.show(table.table_screen, state, gallery.faces)
    while state and (shared := state.round) and not (view := shared.view).finished:
        in_turn = PLAYER + view.mover
        await gallery.write(playing.move, in_turn, table_id, shared.round_id, button_step(view), passive_move(view))
        state = await gallery.read(playing.state, table_id)
    gallery.show(table.table_screen, state, gallery.faces)
    gallery.show(table.hash_screen, commitment(b""))
    gallery.show(table.hint_played_screen, Move.HIT)
    gallery.show(table.moved_screen)
    panel = await gallery.read(managing.panel, INVOKER, table_id)
    gallery.show(manage.panel_screen, panel)
    gallery.show(manage.changed_screen, panel)
    gallery.show(manage.removed_screen, panel, PLAYER + 1)
    gallery.show(manage.let_back_screen, panel, PLAYER + 1)
    gallery.show(manage.closed_screen, await gallery.write(managing.close, INVOKER, table_id))
    gallery.show(table.table_screen, await gallery.read(playing.state, table_id), gallery.faces)
