"""Posts, edits and deletes each screen in a real channel, to learn whether Discord takes it."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import discord
from tqdm import tqdm

from bot.chat.card_emojis import NAMES, uploaded_faces
from bot.chat.sending import INVALID_BODY, SEND_ERRORS, as_edit, as_message, describe
from bot.client import PERMISSIONS, invite_link
from bot.host.doctor.application import permission_names
from bot.host.doctor.finding import Finding, failed, ok
from bot.host.doctor.gallery import all_samples
from bot.host.runner import stop_signal
from bot.ui.components import Screen
from bot.ui.hands import TEXT_FACES

_PATIENCE_SECONDS = 30
_PAUSE_SECONDS = 0.35  # three requests a screen then fit in the 10 a second that a running bot leaves free


async def check_screens(client: discord.Client, channel_id: int) -> list[Finding]:
    faces = TEXT_FACES
    with suppress(*SEND_ERRORS):  # the emojis have a check of their own
        if len(uploaded := await uploaded_faces(client)) == len(NAMES):
            faces = uploaded
    samples = await all_samples(faces)
    stop = stop_signal()  # a signal is acted on between screens, so that none is left behind
    refused: defaultdict[Finding, list[str]] = defaultdict(list)
    tried = 0
    for name, screen, _ in tqdm(samples, desc="Posting", unit=" screens", leave=False, disable=None):
        await asyncio.sleep(_PAUSE_SECONDS)
        failures, hopeful = await _try(client, channel_id, screen)
        tried += 1
        for failure in failures:
            refused[failure].append(name)
        if stop.is_set() or not hopeful:
            break
    findings = [each._replace(text=f"{', '.join(names)}\n{each.text}") for each, names in refused.items()]
    if tried < len(samples):
        findings.append(failed(f"Stopped after {tried} of {len(samples)} screens.", "Run it again for the rest."))
    return findings or [ok(f"Discord let all {tried} be posted, edited and deleted.")]


async def _try(client: discord.Client, channel_id: int, screen: Screen) -> tuple[list[Finding], bool]:
    """Post, edit and delete one screen. Return the failures, and whether another screen could fare better.

    One that has a picture is posted with it and edited to its compact form, as happens in play.
    """
    step, message, failures, hopeful = "post", None, [], True
    posted = screen.with_picture() if screen.with_picture else screen
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            message = await client.get_partial_messageable(channel_id).send(**as_message(_inert(posted)))
            step = "edit"
            await message.edit(**as_edit(_inert(screen)))
    except SEND_ERRORS as error:
        failures.append(failed(f"Could not {step}: {describe(error)}", _remedy(client, error)))
        hopeful = bool(posted.files) or getattr(error, "status", None) == HTTPStatus.BAD_REQUEST
    if message:
        try:
            with suppress(discord.NotFound):
                await asyncio.wait_for(message.delete(), _PATIENCE_SECONDS)
        except SEND_ERRORS as error:
            return [*failures, failed(f"Could not delete: {describe(error)}", "Delete the message by hand.")], False
    return failures, hopeful


def _inert(screen: Screen) -> Screen:
    """Disable every control of a screen, as a running bot would take a press for one in its own games."""

    def disabled(node: Any) -> Any:
        if isinstance(node, list):
            return [disabled(item) for item in node]
        if not isinstance(node, dict):
            return node
        copy = {key: disabled(value) for key, value in node.items()}
        return copy | {"disabled": True} if "custom_id" in node else copy

    return screen._replace(components=disabled(screen.components))


def _remedy(client: discord.Client, error: Exception) -> str:
    if isinstance(error, discord.HTTPException) and error.code == INVALID_BODY:
        return "The fault is this program's. Please report these lines to its developers."
    if isinstance(error, discord.HTTPException) and error.status < 500:
        return (
            f"Check that the ID is a text channel's, and that the bot has {permission_names(PERMISSIONS)} there. "
            f"This link adds it to a server: {invite_link(client)}"
        )
    return "Check the network and try again."
