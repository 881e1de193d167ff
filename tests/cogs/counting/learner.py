"""A player of /count, who goes straight to its service."""

from blackjack.counting.hi_lo import face_up, running_count, units_for
from blackjack.rules import Move
from bot.language import ENGLISH
from bot.play.invoker import Invoker
from bot.ui.hands import TEXT_FACES
from cogs.counting import service as counting
from cogs.counting.scoring import RIGHT_TO_PASS
from cogs.counting.screens.drills import lesson_screen
from cogs.counting.service import CountAction
from cogs.privacy import service as privacy
from db.counting import Step, progress
from tools.loopback.message import walk

ANN = Invoker(2**63 + 1)


class Learner:
    def __init__(self, database, worker):
        self.database, self.worker = database, worker

    @property
    def at(self):
        return self.lesson.exercise

    @property
    def screen(self):
        return lesson_screen(ENGLISH, self.lesson, TEXT_FACES)

    @property
    def words(self):
        return "\n".join(node.get("content", "") for node in walk(self.screen.components)).replace("**", "")

    async def pass_the_tray(self):
        await self.open(Step.TRAY)
        for _ in range(RIGHT_TO_PASS):
            await self.press(CountAction.SAY, self.at.question.right)
            await self.press(CountAction.NEXT)

    async def open(self, step=None, table=None):
        self.lesson = await counting.start(self.database, self.worker, ANN, step, table)

    async def press(self, action, value="", at_ms=0):
        token = self.lesson.state.token
        self.lesson = await counting.press(self.database, self.worker, ANN.player_id, action, token, str(value), at_ms)

    async def act_in_shoe(self):
        if self.at.asking:
            await self.press(
                CountAction.SAY, running_count(card for each in self.at.rounds for card in face_up(each.view))
            )
        elif self.at.betting:
            await self.press(CountAction.BET, units_for(self.at.count.true))
        else:
            legal = self.at.rounds[-1].view.legal()
            await self.press(CountAction.MOVE, Move.SPLIT if Move.SPLIT in legal else legal[0])

    async def seed(self):
        return (await self.database.read(progress, ANN.player_id, Step.SHOE)).seed

    async def exported(self):
        return (await privacy.export(self.database, ANN.player_id)).account.decode()
