"""/balance, /history, /stats, /leaderboard, Refill and /reset chips."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord import app_commands

from bot.chat.responder import Responder
from bot.chat.router import on_press
from bot.client import BlackjackBot
from bot.cog import Cog, chosen_id, chosen_member, in_servers_only, server_of
from bot.language import Language
from bot.play import grader, refill
from bot.play.refusals import Reason, Refusal
from bot.ui.components import Action, Screen
from cogs.rankings import service as rankings
from cogs.rankings.screens import Change, leaderboard_screen, roster_screen
from cogs.stats import service as sharing
from cogs.stats.screens import card_screen, stats_screen
from cogs.wallet import screens, service
from db.database import Work

T = TypeVar("T")


class WalletCog(Cog):
    reset = app_commands.Group(name="reset", description="Start afresh")

    @app_commands.command(description="See your chips")
    async def balance(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as responder:
            balance = await self.database.read(service.balance, responder.player_id, interaction.guild_id)
            await responder.show(screens.balance_screen(responder.language, balance))

    @on_press(Action.REFILL)
    async def take_refill(self, responder: Responder, owner_id: int, round_id: int) -> None:
        _require_owner(responder, owner_id)
        pressed = responder.interaction.message
        assert pressed is not None
        refills = await self.database.write(refill.take, responder.invoker, round_id or pressed.id)
        await (responder.show if round_id else responder.replace)(screens.refill_done(responder.language, refills))

    @app_commands.command(description="See your past rounds, and review them")
    async def history(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as responder:
            await responder.show(await self._history_page(responder, 1))

    @on_press(Action.HISTORY, unguarded=True)
    async def turn_page(self, responder: Responder, page: int) -> None:
        await responder.replace(await self._history_page(responder, page))

    async def _history_page(self, responder: Responder, page: int) -> Screen:
        history = await self.database.read(service.history, responder.player_id, page)
        return screens.history_screen(responder.language, history, self.bot.faces)

    @app_commands.command(description="See your results, accuracy and costliest habits, and luck beside skill")
    async def stats(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as responder:
            await self.show_stats(responder)

    async def show_stats(self, responder: Responder) -> None:
        await responder.show(await self._drawn(responder, service.stats, stats_screen))

    @on_press(Action.SHARE_STATS)
    async def share_stats(self, responder: Responder) -> None:
        pressed = responder.interaction.message
        assert pressed is not None
        card = await self._drawn(responder, sharing.card, card_screen)
        await self.database.write(sharing.share, responder.player_id, pressed.id)
        if not await responder.publish(card):
            await self.database.write(sharing.unshare, responder.player_id, pressed.id)

    async def _drawn(self, responder: Responder, read: Work[[int], T], draw: Callable[[Language, T], Screen]) -> Screen:
        """With every finished round graded."""
        await grader.catch_up(self.database, self.bot.workers.grading, responder.player_id)
        figures = await self.database.read(read, responder.player_id)
        return await self.bot.workers.quick.run(responder.player_id, draw, responder.language, figures)

    @app_commands.command(description="See this server's best players: this week, of all time, and by titles")
    @in_servers_only
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction, public=True) as responder:
            board = await self.database.read(rankings.leaderboard, server_of(interaction), responder.player_id)
            await responder.show(leaderboard_screen(responder.language, board, manager=responder.invoker.manager))

    @on_press(Action.BOARD, unguarded=True)
    async def turn_leaderboard(self, responder: Responder, asker_id: int, page: rankings.Page) -> None:
        """The message is its asker's. Anyone else gets a private one, with their own place."""
        guild_id, pressed = server_of(responder.interaction), responder.interaction.message
        assert pressed is not None
        board = await self.database.read(rankings.leaderboard, guild_id, responder.player_id, page)
        screen = leaderboard_screen(
            responder.language, board, manager=responder.invoker.manager, private=asker_id != responder.player_id
        )
        await (responder.show if screen.private and not pressed.flags.ephemeral else responder.replace)(screen)

    @on_press(Action.ROSTER, unguarded=True)
    async def show_roster(self, responder: Responder, page: int) -> None:
        """Page 0 is the button under a leaderboard, which has to stay."""
        roster = await self.database.read(rankings.roster, responder.invoker)
        await (responder.replace if page else responder.show)(roster_screen(responder.language, roster, page))

    @on_press(Action.HIDE)
    async def hide(self, responder: Responder, hidden: int, menu: str) -> None:
        change = Change(*(chosen_member(responder) if hidden else (chosen_id(responder), "")), bool(hidden))
        roster = await self.database.write(rankings.set_hidden, responder.invoker, change.player_id, change.hidden)
        await responder.replace(roster_screen(responder.language, roster, change=change))

    @reset.command(name="chips", description="Go back to 1,000 chips, and clear your statistics and history")
    async def reset_chips(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as responder:
            await self.ask_reset(responder)

    @on_press(Action.ASK_RESET, unguarded=True)
    async def ask_reset(self, responder: Responder, owner_id: int = 0) -> None:
        _require_owner(responder, owner_id)
        await responder.show(
            screens.reset_question(
                responder.language, *await self.database.read(service.ask_reset, responder.player_id)
            )
        )

    @on_press(Action.RESET)
    async def confirm_reset(self, responder: Responder, era: int) -> None:
        await self.database.write(service.reset, responder.player_id, era)
        await responder.replace(screens.reset_done(responder.language))

    @on_press(Action.CANCEL)
    async def cancel(self, responder: Responder) -> None:
        await responder.replace(screens.cancelled(responder.language))


def _require_owner(responder: Responder, owner_id: int) -> None:
    if owner_id not in (0, responder.player_id):
        raise Refusal(Reason.NOT_YOURS)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(WalletCog(bot))
