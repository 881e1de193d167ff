"""/cards and its menus."""

from enum import StrEnum

from bot.chat.options import chosen
from bot.cog import Cog, Responder, on_press, slash
from bot.play import old_badges
from bot.play.refusals import UNKNOWN_CONTROL, Refusal
from cogs.looks import service
from cogs.looks.buttons import LookButton
from cogs.looks.screens import cards_screen
from db.looks import Back, Cards, Felt

_FIELDS: dict[str, type[StrEnum]] = {"cards": Cards, "felt": Felt, "back": Back}


class LooksCog(Cog):
    @slash("Choose a picture or compact cards, and your felt and card back")
    async def cards(self, responder: Responder) -> None:
        await old_badges.catch_up(self.database, responder.player_id)
        offered = await self.database.read(service.choices, responder.player_id)
        await responder.show(cards_screen(responder.language, offered, self.bot.faces, self.bot.cards))

    @on_press(LookButton.CHOOSE)
    async def choose(self, responder: Responder, stored: int, field: str) -> None:
        if field not in _FIELDS:
            raise Refusal(UNKNOWN_CONTROL)
        change = {field: chosen(responder, {each.value: each for each in _FIELDS[field]})}
        offered = await self.database.write(service.choose, responder.invoker, change, bool(stored))
        await responder.replace(cards_screen(responder.language, offered, self.bot.faces, self.bot.cards))


setup = LooksCog.setup
