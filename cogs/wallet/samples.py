from blackjack.rules import CLASSIC
from bot.host.doctor.gallery import PLAYER, SERVER, Gallery
from bot.play.refill import CannotPay
from cogs.wallet import screens, service


async def show_all(gallery: Gallery) -> None:
    gallery.show(screens.balance_screen, await gallery.read(service.balance, PLAYER, SERVER))
    gallery.show(screens.history_screen, await gallery.read(service.history, PLAYER, 1), gallery.faces)
    gallery.show(screens.cannot_pay_screen, CannotPay(CLASSIC, 0, CLASSIC.name, refill_due=True, binding=False))
    gallery.show(screens.refill_done, 1)
    gallery.show(screens.reset_question, *await gallery.read(service.ask_reset, PLAYER))
    gallery.show(screens.reset_done)
    gallery.show(screens.cancelled)
