"""Card art as application emojis: uploaded once, in the background, with text cards until the set is whole."""

import asyncio
import logging
from functools import cache

import discord
from discord.ext import tasks

from blackjack.cards import DECK, Card
from bot.delivery import SEND_ERRORS, describe
from bot.ui.hands import TEXT_FACES, Faces
from bot.ui.pictures.cards import card_png

log = logging.getLogger(__name__)

_ART_VERSION = 1  # a new number uploads a new set, and old messages keep the old one
NAMES: dict[Card | None, str] = {card: f"bj{_ART_VERSION}_{(card or 'back').lower()}" for card in (*DECK, None)}

art = cache(card_png)


class CardEmojis:
    def __init__(self, client: discord.Client, *, uploads: bool) -> None:
        self._client = client
        self._uploads = uploads  # of several processes, one uploads and the rest wait for it
        self.faces: Faces = TEXT_FACES

    @tasks.loop(minutes=1)
    async def load(self) -> None:
        try:
            known = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
            for card, name in NAMES.items():
                if name not in known and self._uploads:
                    image = await asyncio.to_thread(art, card)
                    known[name] = await self._client.create_application_emoji(name=name, image=image)
        except SEND_ERRORS as error:
            log.warning("Cards stay as text for now, as the card emojis could not be set up: %s", describe(error))
            return
        if all(name in known for name in NAMES.values()):
            self.faces = {card: str(known[name]) for card, name in NAMES.items()}
            self.load.stop()
