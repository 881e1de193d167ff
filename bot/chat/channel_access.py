"""Checks that the bot can keep a message up to date in a channel, with no interaction to answer."""

import discord

from bot.chat.options import server_of
from bot.chat.responder import Responder
from bot.chat.sending import SEND_ERRORS
from bot.client import BlackjackBot, invite_link
from bot.language import phrase
from bot.play import Refusal

_BOT_LACKS_ACCESS = phrase(
    "That runs on timers, and I cannot keep its message up to date in this channel. Ask a moderator to give me the "
    "View Channel and Send Messages permissions here, or try another channel. `/deal` works here as it is."
)
_BOT_LACKS_THREAD_ACCESS = phrase(
    "That runs on timers, and I cannot keep its message up to date in this thread. Ask a moderator to give me the "
    "View Channel and Send Messages in Threads permissions in its channel, or try another channel."
)


async def require_timed_edits(bot: BlackjackBot, responder: Responder) -> None:
    """Refuse, with the remedy, unless the bot can post and edit in this channel by itself."""
    server_of(interaction := responder.interaction)
    if responder.only_user_installed:
        raise Refusal(
            "That runs on timers, and I can only keep its message up to date in a server that I have joined. Someone "
            "with Manage Server can add me with this link. `/deal` works here as it is.",
            link=invite_link(bot),
        )
    allowed, channel = interaction.app_permissions, interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    if not (allowed.view_channel and (allowed.send_messages_in_threads if thread else allowed.send_messages)):
        raise Refusal(_BOT_LACKS_THREAD_ACCESS if thread else _BOT_LACKS_ACCESS)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not allowed.connect:
        raise Refusal(
            "That runs on timers, and I cannot keep its message up to date in this voice channel's chat. Ask a "
            "moderator to give me the Connect permission here, or try a text channel."
        )
    if thread and thread.locked and not allowed.manage_threads:
        raise Refusal(
            "That runs on timers, and I cannot keep its message up to date in a locked thread. Ask a moderator to "
            "unlock it, or try another channel."
        )
    assert bot.user is not None
    if thread and thread.is_private() and not await _has_joined(bot, thread, bot.user.id):
        raise Refusal(
            "That runs on timers, and I cannot keep its message up to date in a private thread that I have not "
            "joined. Mention {player} here, then try again.",
            player=bot.user.id,
        )


async def _has_joined(bot: BlackjackBot, thread: discord.Thread, bot_id: int) -> bool:
    """Ask Discord whether the bot is a member of a thread. An interaction's permissions do not tell."""
    try:
        await bot.outbox.request(lambda: thread.fetch_member(bot_id))
    except (discord.NotFound, discord.Forbidden):
        return False
    except SEND_ERRORS:  # if it has not, the first edit finds the message out of reach, and no stake is held
        pass
    return True
