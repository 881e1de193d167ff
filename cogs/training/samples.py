from bot.host.doctor.gallery import INVOKER, Gallery
from cogs.training import screens, service


async def show_all(gallery: Gallery) -> None:
    gallery.show(screens.drill_screen, await gallery.write(service.start, INVOKER, service.Topic.HARD), gallery.faces)
