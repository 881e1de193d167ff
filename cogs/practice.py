"""/train and /daily."""

import discord
from discord import app_commands

from blackjack.rules import Move
from bot.client import BlackjackBot
from bot.delivery import Exchange
from bot.desk import on_press
from bot.services import daily, grader, training
from bot.services.training import Topic
from bot.ui.kit import Action
from bot.ui.practice import TOPIC_NAMES, daily_screen, drill_screen, shared_daily
from cogs.base import Cog


class Practice(Cog):
    @app_commands.command(description="Drill decisions, with no chips at stake")
    @app_commands.describe(topic="What to practise (by default, hard totals)")
    @app_commands.choices(
        topic=[app_commands.Choice(name=name, value=topic.value) for topic, name in TOPIC_NAMES.items()]
    )
    async def train(self, interaction: discord.Interaction, topic: str = Topic.HARD.value) -> None:
        async with self.answering(interaction) as exchange:
            await grader.catch_up(self.database, self.bot.workers.grading, exchange.player_id)
            drill = await self.database.write(training.start, exchange.visitor, Topic(topic))
            await exchange.show(drill_screen(drill, self.bot.faces))

    @on_press(Action.TRAIN)
    async def answer_drill(self, exchange: Exchange, topic: Topic, number: int, move: Move) -> None:
        drill = await training.answer(self.database, self.bot.workers.quick, exchange.visitor, topic, number, move)
        await exchange.replace(drill_screen(drill, self.bot.faces))

    @app_commands.command(name="daily", description="Play today's ten hard decisions, the same for everyone")
    async def start_daily(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as exchange:
            state = await daily.start(self.database, self.bot.workers.slow, exchange.visitor)
            await exchange.show(daily_screen(state, self.bot.faces))

    @on_press(Action.DAILY)
    async def answer_daily(self, exchange: Exchange, day: int, index: int, move: Move) -> None:
        state = await daily.answer(self.database, self.bot.workers.quick, exchange.visitor, day, index, move)
        await exchange.replace(daily_screen(state, self.bot.faces))

    @on_press(Action.SHARE_DAILY)
    async def share_daily(self, exchange: Exchange, day: int) -> None:
        run = await self.database.read(daily.finished_run, exchange.player_id, day)
        await exchange.show(shared_daily(exchange.player_id, day, run))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Practice(bot))
