"""Uploads the card art as application emojis, once, in the background. Cards are text until all are there."""

import asyncio
import logging
from functools import cache

import discord

from blackjack.cards import DECK, RANKS, SUITS, Card
from bot import background
from bot.chat.sending import SEND_ERRORS, describe
from bot.ui.hands import Faces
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


async def load(client: discord.Client, *, uploads: bool) -> Faces:
    """Return every card's emoji, trying until none is missing. Of several processes, one uploads and the rest wait."""
    while True:
        try:
            faces = await uploaded_faces(client)
            for card, name in NAMES.items():
                if card not in faces and uploads:
                    image = await asyncio.to_thread(art, card)
                    faces[card] = str(await client.create_application_emoji(name=name, image=image))
            if len(faces) == len(NAMES):
                return faces
        except SEND_ERRORS as error:
            log.warning("Cards stay as text for now, as the card emojis could not be set up: %s", describe(error))
        await background.sleep(_RETRY_SECONDS)
