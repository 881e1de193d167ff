"""/train and its buttons."""

from discord import app_commands

from blackjack.rules import Move
from bot.chat.options import TABLE_CHOICES, TABLE_HELP
from bot.cog import Cog, Responder, on_press, slash
from bot.play import grader
from cogs.training import service
from cogs.training.buttons import TrainingButton
from cogs.training.screens import TOPIC_NAMES, drill_screen
from cogs.training.service import DrillOptions, Topic


class TrainingCog(Cog):
    @slash("Drill decisions, with no chips at stake", writes=True)
    @app_commands.describe(topic="What to practise (by default, a mix of them all)", table=TABLE_HELP)
    @app_commands.choices(
        topic=[app_commands.Choice(name=name, value=topic.value) for topic, name in TOPIC_NAMES.items()],
        table=TABLE_CHOICES,
    )
    async def train(self, responder: Responder, topic: str = Topic.MIXED.value, table: str | None = None) -> None:
        await grader.catch_up(self.database, self.bot.workers.grading, responder.player_id)
        drill = await self.database.write(service.start, responder.invoker, Topic(topic), table)
        await responder.show(drill_screen(responder.language, drill, self.bot.faces))

    @on_press(TrainingButton.ANSWER)
    async def answer_drill(self, responder: Responder, topic: Topic, token: int, move: Move, table: str = "") -> None:
        options = DrillOptions(topic, table)
        drill = await service.answer(self.database, self.bot.workers.quick, responder.invoker, options, token, move)
        await responder.replace(drill_screen(responder.language, drill, self.bot.faces))


setup = TrainingCog.setup
