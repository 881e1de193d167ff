from bot.host.doctor.gallery import Gallery
from cogs.looks.screens import cards_screen
from cogs.looks.service import LookChoices
from db.badges import Badge
from db.looks import Cards, Look


async def show_all(gallery: Gallery) -> None:
    gallery.show(
        cards_screen, LookChoices(Look(), Badge.FIRST_BLACKJACK | Badge.STREAK_3), gallery.faces, Cards.PICTURE
    )
