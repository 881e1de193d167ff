from bot.host.doctor.gallery import PLAYER, Gallery
from bot.play import deletion
from cogs.privacy import screens, service


async def show_all(gallery: Gallery) -> None:
    gallery.show(screens.privacy_screen)
    gallery.show(screens.export_screen, await service.export(gallery.database, PLAYER))
    gallery.show(screens.erase_question, await gallery.read(deletion.ask_erase, PLAYER))
    gallery.show(screens.erased)
