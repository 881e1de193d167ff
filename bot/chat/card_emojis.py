"""Uploads the card art as application emojis, once, in the background. Cards are text until all are there."""

import asyncio
import logging
from functools import cache

import discord

from blackjack.cards import DECK, RANKS, SUITS, Card
from bot import background
from bot.chat.sending import SEND_ERRORS, describe
from bot.ui.hands import TEXT_FACES, Faces
from bot.ui.pictures.cards import card_png

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60
_RANKS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_WORDS = dict(zip(RANKS, _RANKS.split(), strict=True))
_SUIT_WORDS = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
# A screen reader speaks these names.
NAMES: dict[Card | None, str] = {card: f"{_RANK_WORDS[card[0]]}_of_{_SUIT_WORDS[card[1]]}" for card in DECK}
NAMES[None] = "face_down_card"

art = cache(card_png)


async def uploaded_faces(client: discord.Client) -> dict[Card | None, str]:
    """Return the emoji markup of each card that has been uploaded."""
    known = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
    return {card: str(known[name]) for card, name in NAMES.items() if name in known}


class CardEmojis:
    def __init__(self, client: discord.Client, *, uploads: bool) -> None:
        self._client = client
        self._uploads = uploads  # of several processes, one uploads and the rest wait for it
        self.faces: Faces = TEXT_FACES

    async def load(self) -> None:
        """Find or upload every card's emoji, and try again until none is missing."""
        while not await self._load():
            await background.sleep(_RETRY_SECONDS)

    async def _load(self) -> bool:
        try:
            faces = await uploaded_faces(self._client)
            for card, name in NAMES.items():
                if card not in faces and self._uploads:
                    image = await asyncio.to_thread(art, card)
                    faces[card] = str(await self._client.create_application_emoji(name=name, image=image))
        except SEND_ERRORS as error:
            log.warning("Cards stay as text for now, as the card emojis could not be set up: %s", describe(error))
            return False
        if whole := len(faces) == len(NAMES):
            self.faces = faces
        return whole
