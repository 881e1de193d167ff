"""/balance, /history, /stats, /leaderboard, Refill and /reset chips."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord import app_commands

from bot.chat.responder import Exchange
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


class Wallet(Cog):
    reset = app_commands.Group(name="reset", description="Start afresh")

    @app_commands.command(description="See your chips")
    async def balance(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            balance = await self.database.read(service.balance, exchange.player_id, interaction.guild_id)
            await exchange.show(screens.balance_screen(exchange.language, balance))

    @on_press(Action.REFILL)
    async def take_refill(self, exchange: Exchange, owner_id: int, round_id: int) -> None:
        _require_owner(exchange, owner_id)
        pressed = exchange.interaction.message
        assert pressed is not None
        refills = await self.database.write(refill.take, exchange.visitor, round_id or pressed.id)
        await (exchange.show if round_id else exchange.replace)(screens.refill_done(exchange.language, refills))

    @app_commands.command(description="See your past rounds, and review them")
    async def history(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await exchange.show(await self._history_page(exchange, 1))

    @on_press(Action.HISTORY, unguarded=True)
    async def turn_page(self, exchange: Exchange, page: int) -> None:
        await exchange.replace(await self._history_page(exchange, page))

    async def _history_page(self, exchange: Exchange, page: int) -> Screen:
        history = await self.database.read(service.history, exchange.player_id, page)
        return screens.history_screen(exchange.language, history, self.bot.faces)

    @app_commands.command(description="See your results, accuracy and costliest habits, and luck beside skill")
    async def stats(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await self.show_stats(exchange)

    async def show_stats(self, exchange: Exchange) -> None:
        await exchange.show(await self._drawn(exchange, service.stats, stats_screen))

    @on_press(Action.SHARE_STATS)
    async def share_stats(self, exchange: Exchange) -> None:
        pressed = exchange.interaction.message
        assert pressed is not None
        card = await self._drawn(exchange, sharing.card, card_screen)
        await self.database.write(sharing.share, exchange.player_id, pressed.id)
        if not await exchange.publish(card):
            await self.database.write(sharing.unshare, exchange.player_id, pressed.id)

    async def _drawn(self, exchange: Exchange, read: Work[[int], T], draw: Callable[[Language, T], Screen]) -> Screen:
        """With every finished round graded."""
        await grader.catch_up(self.database, self.bot.workers.grading, exchange.player_id)
        figures = await self.database.read(read, exchange.player_id)
        return await self.bot.workers.quick.run(exchange.player_id, draw, exchange.language, figures)

    @app_commands.command(description="See this server's best players: this week, of all time, and by titles")
    @in_servers_only
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction, public=True) as exchange:
            board = await self.database.read(rankings.leaderboard, server_of(interaction), exchange.player_id)
            await exchange.show(leaderboard_screen(exchange.language, board, manager=exchange.visitor.manager))

    @on_press(Action.BOARD, unguarded=True)
    async def turn_leaderboard(self, exchange: Exchange, asker_id: int, page: rankings.Page) -> None:
        """The message is its asker's. Anyone else gets a private one, with their own place."""
        guild_id, pressed = server_of(exchange.interaction), exchange.interaction.message
        assert pressed is not None
        board = await self.database.read(rankings.leaderboard, guild_id, exchange.player_id, page)
        screen = leaderboard_screen(
            exchange.language, board, manager=exchange.visitor.manager, private=asker_id != exchange.player_id
        )
        await (exchange.show if screen.private and not pressed.flags.ephemeral else exchange.replace)(screen)

    @on_press(Action.ROSTER, unguarded=True)
    async def show_roster(self, exchange: Exchange, page: int) -> None:
        """Page 0 is the button under a leaderboard, which has to stay."""
        roster = await self.database.read(rankings.roster, exchange.visitor)
        await (exchange.replace if page else exchange.show)(roster_screen(exchange.language, roster, page))

    @on_press(Action.HIDE)
    async def hide(self, exchange: Exchange, hidden: int, menu: str) -> None:
        change = Change(*(chosen_member(exchange) if hidden else (chosen_id(exchange), "")), bool(hidden))
        roster = await self.database.write(rankings.set_hidden, exchange.visitor, change.player_id, change.hidden)
        await exchange.replace(roster_screen(exchange.language, roster, change=change))

    @reset.command(name="chips", description="Go back to 1,000 chips, and clear your statistics and history")
    async def reset_chips(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await self.ask_reset(exchange)

    @on_press(Action.ASK_RESET, unguarded=True)
    async def ask_reset(self, exchange: Exchange, owner_id: int = 0) -> None:
        _require_owner(exchange, owner_id)
        await exchange.show(
            screens.reset_question(exchange.language, *await self.database.read(service.ask_reset, exchange.player_id))
        )

    @on_press(Action.RESET)
    async def confirm_reset(self, exchange: Exchange, era: int) -> None:
        await self.database.write(service.reset, exchange.player_id, era)
        await exchange.replace(screens.reset_done(exchange.language))

    @on_press(Action.CANCEL)
    async def cancel(self, exchange: Exchange) -> None:
        await exchange.replace(screens.cancelled(exchange.language))


def _require_owner(exchange: Exchange, owner_id: int) -> None:
    if owner_id not in (0, exchange.player_id):
        raise Refusal(Reason.NOT_YOURS)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Wallet(bot))
