from bot.host.doctor.gallery import PLAYER, Gallery
from bot.play import breaks
from cogs.breaks import screens


async def show_all(gallery: Gallery) -> None:
    ends_at = await gallery.write(breaks.start, PLAYER - 1, 60)  # not the player of the other samples, who has to bet
    gallery.show(screens.choice_screen, ends_at)
    gallery.show(screens.question_screen, screens.Length.WEEK)
    gallery.show(screens.started_screen, ends_at)
