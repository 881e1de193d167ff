"""Whether the bot can keep a message up to date in a channel, with no interaction to answer."""

import discord

from bot.chat.responder import Responder
from bot.chat.sending import SEND_ERRORS
from bot.client import BlackjackBot
from bot.cog import server_of
from bot.play.refusals import Reason, Refusal


async def require_timed_edits(bot: BlackjackBot, responder: Responder) -> None:
    server_of(interaction := responder.interaction)
    if responder.only_user_installed:
        raise Refusal(Reason.BOT_NOT_IN_SERVER, link=bot.invite_link)
    allowed, channel = interaction.app_permissions, interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    if not (allowed.view_channel and (allowed.send_messages_in_threads if thread else allowed.send_messages)):
        raise Refusal(Reason.BOT_LACKS_THREAD_ACCESS if thread else Reason.BOT_LACKS_ACCESS)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not allowed.connect:
        raise Refusal(Reason.BOT_CANNOT_CONNECT)
    if thread and thread.locked and not allowed.manage_threads:
        raise Refusal(Reason.THREAD_IS_LOCKED)
    assert bot.user is not None
    if thread and thread.is_private() and not await _has_joined(bot, thread, bot.user.id):
        raise Refusal(Reason.BOT_NOT_IN_THREAD, bot.user.id)


async def _has_joined(bot: BlackjackBot, thread: discord.Thread, bot_id: int) -> bool:
    """An interaction's permissions do not tell."""
    try:
        await bot.outbox.request(lambda: thread.fetch_member(bot_id))
    except (discord.NotFound, discord.Forbidden):
        return False
    except SEND_ERRORS:  # if it has not, the first edit finds the message out of reach, and no stake is held
        pass
    return True
