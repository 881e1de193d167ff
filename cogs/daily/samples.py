from bot.host.doctor.gallery import INVOKER, PLAYER, Gallery
from cogs.daily import screens, service


async def show_all(gallery: Gallery) -> None:
    today = await service.start(gallery.database, gallery.worker, INVOKER)
    gallery.show(screens.daily_screen, today, gallery.faces)
    while today.puzzle:
        index, move = len(today.run.losses), today.puzzle.moves[0]
        today = await service.answer(gallery.database, gallery.worker, INVOKER, today.day, index, move)
    gallery.show(screens.daily_screen, today, gallery.faces)
    gallery.show(screens.shared_daily, PLAYER, today.day, today.run)
