"""Looks in a channel for a message that the bot may have posted without hearing back."""

import discord

_PAGE, _PAGES = 100, 10


async def find(client: discord.Client, channel_id: int, custom_id: str, after_id: int) -> int | None:
    """Return the ID of the bot's message with this button, 0 if none follows `after_id`, or None if it cannot tell.

    The invite does not ask for Read Message History, but servers give it to everyone unless they choose not to.
    """
    channel = await client.http.get_channel(channel_id)
    if (last_id := channel.get("last_message_id")) and int(str(last_id)) <= after_id:
        return 0
    assert client.user is not None
    before = None
    for _ in range(_PAGES):
        try:
            page = await client.http.logs_from(channel_id, _PAGE, before=before)
        except discord.Forbidden:
            return None
        if not page:  # which is also the answer where the history may not be read
            return 0 if before else None
        for message in page:
            if int(message["author"]["id"]) == client.user.id and repr(custom_id) in repr(message.get("components")):
                return int(message["id"])
        if len(page) < _PAGE or (before := int(page[-1]["id"])) <= after_id:
            return 0
    return None
