from bot.host.doctor.gallery import PLAYER, Gallery
from cogs.fairness import screens, service


async def show_all(gallery: Gallery) -> None:
    gallery.show(screens.fair_screen, await gallery.write(service.show, PLAYER, "good luck"), gallery.faces)
