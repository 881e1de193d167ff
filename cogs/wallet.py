"""/balance, /history, /stats, /leaderboard and /reset chips."""

import discord
from discord import app_commands

from bot.client import BlackjackBot
from bot.delivery import Exchange
from bot.desk import on_press
from bot.services import grader, wallet
from bot.services.refusals import Reason, Refusal
from bot.ui import wallet as screens
from bot.ui.kit import Action
from bot.ui.stats import leaderboard_screen, stats_screen
from cogs.base import Cog, in_servers_only, server_of


class Wallet(Cog):
    reset = app_commands.Group(name="reset", description="Start afresh")

    @app_commands.command(description="See your chips")
    async def balance(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await exchange.show(screens.balance_screen(await self.database.read(wallet.balance, *exchange.visitor)))

    @app_commands.command(description="See your past rounds, and review them")
    async def history(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await exchange.show(
                screens.history_screen(await self.database.read(wallet.history, exchange.player_id, 1), self.bot.faces)
            )

    @on_press(Action.HISTORY)
    async def turn_page(self, exchange: Exchange, page: int) -> None:
        await exchange.replace(
            screens.history_screen(await self.database.read(wallet.history, exchange.player_id, page), self.bot.faces)
        )

    @app_commands.command(description="See your results, accuracy and costliest habits, and luck beside skill")
    async def stats(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await grader.catch_up(self.database, self.bot.workers.grading, exchange.player_id)
            stats = await self.database.read(wallet.stats, exchange.player_id)
            await exchange.show(await self.bot.workers.quick.run(exchange.player_id, stats_screen, stats))

    @app_commands.command(description="See this server's best players, by chips won and by skill")
    @in_servers_only
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction, public=True) as exchange:
            board = await self.database.read(wallet.leaderboard, server_of(interaction), exchange.player_id)
            await exchange.show(leaderboard_screen(board))

    @reset.command(name="chips", description="Go back to 1,000 chips, and clear your statistics and history")
    async def reset_chips(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            await self.ask_reset(exchange, exchange.player_id)

    @on_press(Action.ASK_RESET)
    async def ask_reset(self, exchange: Exchange, owner_id: int) -> None:
        if owner_id not in (0, exchange.player_id):
            raise Refusal(Reason.NOT_YOURS)
        await exchange.show(screens.reset_question(*await self.database.write(wallet.ask_reset, exchange.player_id)))

    @on_press(Action.RESET)
    async def confirm_reset(self, exchange: Exchange, era: int) -> None:
        await self.database.write(wallet.reset, exchange.player_id, era)
        await exchange.replace(screens.reset_done())

    @on_press(Action.CANCEL)
    async def cancel(self, exchange: Exchange) -> None:
        await exchange.replace(screens.cancelled())


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Wallet(bot))
