"""/privacy and its buttons."""

from bot.client import BlackjackBot
from bot.cog import Cog, Responder, on_press, slash
from bot.play import deletion
from bot.workers import Locks
from cogs.privacy import screens, service
from cogs.privacy.buttons import PrivacyButton

_TIDY_SECONDS = 5


class PrivacyCog(Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self._exporting = Locks()  # an export holds megabytes, so each player has one at a time
        self.repeat("Tidying up", _TIDY_SECONDS, lambda: deletion.tidy_up(self.database))

    @slash("See what is stored about you, get a copy, or delete it")
    async def privacy(self, responder: Responder) -> None:
        await responder.show(screens.privacy_screen(responder.language))

    @on_press(PrivacyButton.EXPORT)
    async def export(self, responder: Responder, after: int) -> None:
        async with self._exporting[responder.player_id]:
            export = await service.export(self.database, responder.player_id, after)
            await responder.show(screens.export_screen(responder.language, export))

    @on_press(PrivacyButton.ASK_ERASE, unguarded=True)
    async def ask_erase(self, responder: Responder) -> None:
        era = await self.database.read(deletion.ask_erase, responder.player_id)
        await responder.replace(screens.erase_question(responder.language, era))

    @on_press(PrivacyButton.ERASE)
    async def erase(self, responder: Responder, era: int) -> None:
        messages = await self.database.write(deletion.erase, responder.player_id, era)
        try:
            await deletion.finish_erasing(self.database, responder.player_id)
        finally:
            for message in messages:
                self.bot.refresh(message)
        await responder.replace(screens.erased(responder.language))


setup = PrivacyCog.setup
