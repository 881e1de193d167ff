from bot.host.doctor.gallery import PLAYER, Gallery
from bot.play import grader
from cogs.stats import service
from cogs.stats.screens.badges import badges_screen
from cogs.stats.screens.card import card_screen
from cogs.stats.screens.stats import stats_screen


async def show_all(gallery: Gallery) -> None:
    await grader.catch_up(gallery.database, gallery.worker, PLAYER)
    gallery.show(stats_screen, await gallery.read(service.stats, PLAYER))
    gallery.show(badges_screen, await gallery.read(service.collection, PLAYER))
    gallery.show(card_screen, await gallery.read(service.card, PLAYER))
