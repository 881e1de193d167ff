from bot.host.doctor.gallery import INVOKER, Gallery
from bot.play.gameplay import passive_move
from cogs.solo import service
from cogs.solo.screens.picker import picker_screen
from cogs.solo.screens.round import round_screen
from cogs.solo.service import Picker, SoloRound
from db.looks import Cards


async def show_all(gallery: Gallery) -> None:
    picker = await gallery.read(service.pick, INVOKER, 1)
    assert isinstance(picker, Picker)
    gallery.show(picker_screen, picker)
    gallery.show(round_screen, dealt := await deal(gallery), gallery.faces, Cards.PICTURE)
    gallery.show(round_screen, await finish(gallery, dealt), gallery.faces, Cards.PICTURE)


async def deal(gallery: Gallery) -> SoloRound:
    """Deal until a round leaves the player something to decide."""
    while (state := await gallery.write(service.deal, INVOKER, "min")).view.finished:
        pass
    return state


async def finish(gallery: Gallery, state: SoloRound) -> SoloRound:
    while not (view := state.view).finished:
        state = await gallery.write(service.move, state.player_id, state.round_id, view.step, passive_move(view))
    return state
