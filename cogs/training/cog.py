"""/train and its buttons."""

from collections.abc import Callable

from discord import app_commands

from blackjack.rules import Move
from blackjack.training.course import Lesson
from bot.chat.options import TABLE_CHOICES, chosen
from bot.cog import Cog, Responder, on_press, slash
from bot.language import Language
from bot.play import grader
from bot.play.rules_policy import CHOICES, DEFAULT
from bot.ui.components import Screen
from cogs.training.buttons import TrainingButton
from cogs.training.screens.drills import TOPIC_NAMES, drill_screen
from cogs.training.screens.overview import overview_screen, overview_words_screen
from cogs.training.screens.places import places_screen
from cogs.training.screens.sitting import sitting_screen
from cogs.training.service import course, drills
from cogs.training.service.course import FINAL, Places, Progress
from cogs.training.service.drills import DrillOptions, Topic

_MakeScreen = Callable[[Language, Progress], Screen]


class TrainingCog(Cog):
    @slash("Learn the best play, from first lesson to final test", writes=True)
    @app_commands.describe(
        topic="Drill one topic, in place of the course", table="Drill under one table's rules, in place of the course"
    )
    @app_commands.choices(
        topic=[app_commands.Choice(name=name, value=topic.value) for topic, name in TOPIC_NAMES.items()],
        table=TABLE_CHOICES,
    )
    async def train(self, responder: Responder, topic: str | None = None, table: str | None = None) -> None:
        say = responder.language
        if topic or table:
            await grader.catch_up(self.database, self.bot.workers.grading, responder.player_id)
            drill = await self.database.write(drills.start, responder.invoker, Topic(topic or Topic.MIXED), table)
            await responder.show(drill_screen(say, drill, self.bot.faces))
        else:
            found = await course.open_course(self.database, self.bot.workers, responder.invoker)
            await responder.show(places_screen(say, found) if isinstance(found, Places) else self._chart(say, found))

    @on_press(TrainingButton.ANSWER)
    async def answer_drill(self, responder: Responder, topic: Topic, token: int, move: Move, table: str = "") -> None:
        options = DrillOptions(topic, table)
        drill = await drills.answer(self.database, self.bot.workers, responder.invoker, options, token, move)
        await responder.replace(drill_screen(responder.language, drill, self.bot.faces))

    @on_press(TrainingButton.PLACES)
    async def places(self, responder: Responder) -> None:
        places = await self.database.read(course.places, responder.invoker)
        await responder.replace(places_screen(responder.language, places))

    @on_press(TrainingButton.CHOOSE_RULES)
    async def choose_rules(self, responder: Responder, pressed: str = "") -> None:
        table = chosen(responder, {each: each for each in (*CHOICES, DEFAULT)}, pressed)
        progress = await course.choose_rules(self.database, self.bot.workers, responder.invoker, table)
        await responder.replace(self._chart(responder.language, progress))

    @on_press(TrainingButton.CHART)
    async def chart(self, responder: Responder) -> None:
        progress = await course.progress(self.database, self.bot.workers, responder.player_id)
        await responder.replace(self._chart(responder.language, progress))

    @on_press(TrainingButton.CHART_WORDS)
    async def chart_in_words(self, responder: Responder) -> None:
        progress = await course.progress(self.database, self.bot.workers, responder.player_id)
        await responder.show(self._chart(responder.language, progress, overview_words_screen))

    @on_press(TrainingButton.CARRY_ON)
    async def carry_on(self, responder: Responder) -> None:
        await self._show(responder, await course.carry_on(self.database, self.bot.workers, responder.player_id))

    @on_press(TrainingButton.LESSONS)
    async def open_lesson(self, responder: Responder) -> None:
        choice = chosen(responder, {str(each): str(each) for each in (*Lesson, FINAL)})
        await self._show(responder, await course.carry_on(self.database, self.bot.workers, responder.player_id, choice))

    @on_press(TrainingButton.START)
    async def start(self, responder: Responder, token: int) -> None:
        workers, player_id = self.bot.workers, responder.player_id
        await self._show(responder, await course.leave_introduction(self.database, workers, player_id, token, False))

    @on_press(TrainingButton.TEST_OUT)
    async def test_out(self, responder: Responder, token: int) -> None:
        workers, player_id = self.bot.workers, responder.player_id
        await self._show(responder, await course.leave_introduction(self.database, workers, player_id, token, True))

    @on_press(TrainingButton.COURSE_ANSWER)
    async def answer(self, responder: Responder, token: int, move: Move) -> None:
        workers, player_id = self.bot.workers, responder.player_id
        await self._show(responder, await course.answer(self.database, workers, player_id, token, move))

    @on_press(TrainingButton.GIVE_UP)
    async def give_up(self, responder: Responder, token: int) -> None:
        await self._show(responder, await course.give_up(self.database, self.bot.workers, responder.player_id, token))

    def _chart(self, say: Language, progress: Progress, make: _MakeScreen = overview_screen) -> Screen:
        """Show the player's chart, or during the final test its question, as the chart would give answers away."""
        return sitting_screen(say, progress, self.bot.faces) if progress.is_testing else make(say, progress)

    async def _show(self, responder: Responder, progress: Progress) -> None:
        await responder.replace(sitting_screen(responder.language, progress, self.bot.faces))


setup = TrainingCog.setup
