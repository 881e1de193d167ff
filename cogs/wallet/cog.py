"""/balance, /history, Refill and /reset chips."""

from typing import ClassVar

from discord import app_commands

from bot.cog import Cog, Responder, on_press, slash
from bot.play.refill import CannotPay
from bot.play.refusals import NOT_YOURS, Refusal
from bot.ui.components import Screen
from cogs.wallet import screens, service
from cogs.wallet.buttons import WalletButton


class WalletCog(Cog):
    error_screens: ClassVar = {CannotPay: screens.cannot_pay_screen}
    reset = app_commands.Group(name="reset", description="Start afresh")

    @slash("See your chips")
    async def balance(self, responder: Responder) -> None:
        balance = await self.database.read(service.balance, responder.player_id, responder.interaction.guild_id)
        await responder.show(screens.balance_screen(responder.language, balance))

    @slash("See your past rounds, and review them")
    async def history(self, responder: Responder) -> None:
        await responder.show(await self._history_page(responder, 1))

    @on_press(WalletButton.HISTORY, unguarded=True)
    async def turn_page(self, responder: Responder, page: int) -> None:
        await responder.replace(await self._history_page(responder, page))

    async def _history_page(self, responder: Responder, page: int) -> Screen:
        history = await self.database.read(service.history, responder.player_id, page)
        return screens.history_screen(responder.language, history, self.bot.faces)

    @slash("Go back to 1,000 chips, and clear your statistics and history", name="chips", group=reset)
    async def reset_chips(self, responder: Responder) -> None:
        await self.ask_reset(responder)

    @on_press(WalletButton.ASK_RESET, unguarded=True)
    async def ask_reset(self, responder: Responder, owner_id: int = 0) -> None:
        if owner_id not in (0, responder.player_id):
            raise Refusal(NOT_YOURS)
        era, balance = await self.database.read(service.ask_reset, responder.player_id)
        await responder.show(screens.reset_question(responder.language, era, balance))

    @on_press(WalletButton.RESET)
    async def confirm_reset(self, responder: Responder, era: int) -> None:
        await self.database.write(service.reset, responder.player_id, era)
        await responder.replace(screens.reset_done(responder.language))

    @on_press(WalletButton.CANCEL)
    async def cancel(self, responder: Responder) -> None:
        await responder.replace(screens.cancelled(responder.language))


setup = WalletCog.setup
