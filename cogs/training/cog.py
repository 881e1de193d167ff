"""/train and /daily."""

import discord
from discord import app_commands

from blackjack.rules import Move
from bot.chat.responder import Responder
from bot.chat.router import on_press
from bot.client import BlackjackBot
from bot.cog import TABLE_CHOICES, TABLE_HELP, Cog
from bot.play import grader
from bot.ui.components import Action
from cogs.daily import service as daily
from cogs.training import service
from cogs.training.screens import TOPIC_NAMES, daily_screen, drill_screen, shared_daily
from cogs.training.service import Course, Topic


class TrainingCog(Cog):
    @app_commands.command(description="Drill decisions, with no chips at stake")
    @app_commands.describe(topic="What to practise (by default, a mix of them all)", table=TABLE_HELP)
    @app_commands.choices(
        topic=[app_commands.Choice(name=name, value=topic.value) for topic, name in TOPIC_NAMES.items()],
        table=TABLE_CHOICES,
    )
    async def train(
        self, interaction: discord.Interaction, topic: str = Topic.MIXED.value, table: str | None = None
    ) -> None:
        async with self.answering(interaction) as responder:
            await responder.require_in_time()
            await self.start_training(responder, Topic(topic), table)

    async def start_training(self, responder: Responder, topic: Topic = Topic.MIXED, table: str | None = None) -> None:
        await grader.catch_up(self.database, self.bot.workers.grading, responder.player_id)
        drill = await self.database.write(service.start, responder.invoker, topic, table)
        await responder.show(drill_screen(responder.language, drill, self.bot.faces))

    @on_press(Action.TRAIN)
    async def answer_drill(self, responder: Responder, topic: Topic, number: int, move: Move, table: str = "") -> None:
        course = Course(topic, table)
        drill = await service.answer(self.database, self.bot.workers.quick, responder.invoker, course, number, move)
        await responder.replace(drill_screen(responder.language, drill, self.bot.faces))

    @app_commands.command(name="daily", description="Play today's ten hard decisions, the same for everyone")
    async def daily_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as responder:
            await responder.require_in_time()
            await self.start_daily(responder)

    async def start_daily(self, responder: Responder, *, by_old_button: bool = False) -> None:
        state = await daily.start(self.database, self.bot.workers.slow, responder.invoker, by_old_button=by_old_button)
        await responder.show(daily_screen(responder.language, state, self.bot.faces))

    @on_press(Action.START_DAILY)
    async def play_todays(self, responder: Responder) -> None:
        await self.start_daily(responder, by_old_button=True)

    @on_press(Action.DAILY)
    async def answer_daily(self, responder: Responder, day: int, index: int, move: Move) -> None:
        state = await daily.answer(self.database, self.bot.workers.quick, responder.invoker, day, index, move)
        await responder.replace(daily_screen(responder.language, state, self.bot.faces))

    @on_press(Action.SHARE_DAILY)
    async def share_daily(self, responder: Responder, day: int) -> None:
        run = await self.database.write(daily.share, responder.player_id, day)
        if not await responder.publish(shared_daily(responder.language, responder.player_id, day, run)):
            await self.database.write(daily.unshare, responder.player_id, day)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(TrainingCog(bot))
