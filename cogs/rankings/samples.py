from bot.host.doctor.gallery import MANAGER, PLAYER, SERVER, Gallery
from cogs.rankings import screens, service
from db import titles


async def show_all(gallery: Gallery) -> None:
    await gallery.write(titles.award, PLAYER, SERVER, titles.Title.MOST_CHIPS)
    for page in service.Page:
        board = await gallery.read(service.leaderboard, SERVER, PLAYER, page)
        gallery.show(screens.leaderboard_screen, board, manager=True)
    gallery.show(screens.manage_screen, await gallery.write(service.set_hidden, MANAGER, PLAYER + 1, True))
