from bot.host.doctor.gallery import PLAYER, Gallery
from bot.play import grader
from cogs.stats import screens, service


async def show_all(gallery: Gallery) -> None:
    await grader.catch_up(gallery.database, gallery.worker, PLAYER)
    gallery.show(screens.stats_screen, await gallery.read(service.stats, PLAYER))
    gallery.show(screens.card_screen, await gallery.read(service.card, PLAYER))
