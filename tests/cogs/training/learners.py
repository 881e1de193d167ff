"""A simulated learner, who goes through the course's use cases as its buttons do."""

from blackjack.rules import CASINO
from bot.play import Invoker
from cogs.training.service import course
from cogs.training.service.learner import Status

DAY = 86_400


def rightly(puzzle):
    return puzzle.solve().odds.best


def worst(puzzle):
    ev = puzzle.solve().odds.ev
    return min(ev, key=ev.get)


class Student:
    def __init__(self, database, workers, clock, player_id=1):
        self.using, self.clock, self.player_id = (database, workers, player_id), clock, player_id
        self.asked, self.progress = [], None

    @property
    def learner(self):
        return self.progress.learner

    @property
    def sitting(self):
        return self.learner.enrolment.sitting

    def count(self, status=Status.KNOWN):
        return len(self.learner.cells(status))

    async def enrol(self, rules=CASINO):
        invoker = Invoker(self.player_id, None)
        await course.open_course(*self.using[:2], invoker)
        self.progress = await course.choose_rules(*self.using[:2], invoker, rules.spelling)
        return self

    async def look(self):
        self.progress = await course.progress(*self.using)
        return self.learner

    async def carry_on(self, choice=""):
        self.progress = await course.carry_on(*self.using, choice)

    async def start(self, *, test=False):
        self.progress = await course.leave_introduction(*self.using, self.sitting.token, test)

    async def answer(self, choose=rightly):
        if self.sitting.introducing:
            await self.start()
        cell, puzzle = self.sitting.question
        self.asked.append(cell)
        self.progress = await course.answer(*self.using, self.sitting.token, choose(puzzle))
        return cell

    async def sit(self, choose=rightly, choice="", *, tests_out=False):
        """Go through one sitting, and return it."""
        await self.carry_on(choice)
        while self.sitting.question:
            if tests_out and self.sitting.introducing:
                await self.start(test=True)
            await self.answer(choose)
        return self.sitting

    async def finish(self, days_between=0, **manner):
        while not self.learner.has_passed:
            await self.sit(**manner)
            self.clock.now += days_between * DAY
            assert len(self.asked) < 2_000

    async def reach_the_final(self):
        while not self.learner.is_ready:
            await self.sit(tests_out=True)
