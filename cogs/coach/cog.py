"""/chart, /advise, and the Hint and Review buttons."""

from discord import app_commands

from blackjack.rules import Rules
from blackjack.solver.position import playing_rules
from blackjack.text.hand_grammar import parse_question
from blackjack.training.grading import decide
from blackjack.training.puzzles import solve_question
from bot.chat.options import SOFT_17_CHOICES, TABLE_CHOICES, TABLE_HERE_HELP, chosen_id, hits_soft_17
from bot.client import BlackjackBot
from bot.cog import Cog, Responder, on_press, slash
from bot.language.typed import vocabulary_of
from bot.play import gameplay, grader
from bot.ui.components import Screen
from cogs.coach import service
from cogs.coach.buttons import CoachButton
from cogs.coach.chart_cache import ChartCache
from cogs.coach.screens.chart import chart_screen, chart_words_screen, print_screen
from cogs.coach.screens.hints import hint_screen
from cogs.coach.screens.indices import indices_screen
from cogs.coach.screens.review import review_screen
from cogs.solo.showing import show_solo
from cogs.tables.buttons import TableButton
from db import counting

_SOFT_17_HELP = "What the dealer does on soft 17, if not the table's rule"
_SHOW_CHOICES = [app_commands.Choice(name=name, value=name) for name in ("strategy", "indices")]

_CHARTS, _INDICES = ChartCache(chart_screen), ChartCache(indices_screen)


class CoachCog(Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.repeat("Grading", 1, self._grade_backlog)

    async def _grade_backlog(self) -> None:
        shares, out_of = self.bot.own_shards, self.bot.shard_count or 1
        await grader.grade_backlog(self.database, self.bot.workers.grading, shares, out_of)

    @slash("See the best move for every hand, and the house edge")
    @app_commands.describe(
        table=TABLE_HERE_HELP, soft_17=_SOFT_17_HELP, show="The strategy chart, or a counter's indices"
    )
    @app_commands.choices(table=TABLE_CHOICES, soft_17=SOFT_17_CHOICES, show=_SHOW_CHOICES)
    async def chart(
        self, responder: Responder, table: str | None = None, soft_17: str | None = None, show: str = "strategy"
    ) -> None:
        counted = None  # by default the indices are those by which /count grades the player
        if show == "indices" and not (table or soft_17):
            counted = await self.database.read(counting.state, responder.player_id)
        rules = counted.rules if counted else playing_rules(await self._rules(responder, table, soft_17))
        workers = self.bot.workers
        worker, cache = (workers.counting, _INDICES) if show == "indices" else (workers.slow, _CHARTS)
        screen = await worker.run(responder.player_id, cache.get, responder.player_id, responder.language, rules)
        await responder.show(screen)

    @on_press(CoachButton.CHART, unguarded=True)
    async def chart_for(self, responder: Responder, rules: Rules) -> None:
        player_id = responder.player_id
        await responder.show(
            await self.bot.workers.slow.run(player_id, _CHARTS.get, player_id, responder.language, rules)
        )

    @on_press(CoachButton.PRINT_CHART)
    async def print_chart(self, responder: Responder, rules: Rules) -> None:
        await responder.show(
            await self.bot.workers.slow.run(responder.player_id, print_screen, responder.language, rules)
        )

    @on_press(CoachButton.CHART_WORDS, unguarded=True)
    async def chart_in_words(self, responder: Responder, rules: Rules) -> None:
        await responder.show(
            await self.bot.workers.slow.run(responder.player_id, chart_words_screen, responder.language, rules)
        )

    @slash("Get the best move for any hand")
    @app_commands.describe(
        hand="Your cards or total, such as A 7, soft 18 or 16 vs 10",
        upcard="The dealer's card, if not given with the hand",
        table=TABLE_HERE_HELP,
        soft_17=_SOFT_17_HELP,
    )
    @app_commands.choices(table=TABLE_CHOICES, soft_17=SOFT_17_CHOICES)
    async def advise(
        self, responder: Responder, hand: str, upcard: str = "", table: str | None = None, soft_17: str | None = None
    ) -> None:
        rules = await self._rules(responder, table, soft_17)
        workers, words = self.bot.workers, vocabulary_of(responder.language)
        question = await workers.quick.run(responder.player_id, parse_question, hand, upcard, rules, words)
        worker = workers.quick if question.true_count is None else workers.counting
        decision = await worker.run(responder.player_id, solve_question, question)
        hinted = await self.database.write(service.take_advice, responder.player_id, decision.position)
        await responder.show(hint_screen(responder.language, decision, self.bot.faces, hinted=hinted, typed=True))

    async def _rules(self, responder: Responder, table: str | None, soft_17: str | None) -> Rules:
        rules = await self.database.read(service.rules_here, responder.invoker, table)
        return rules.with_soft_17(hits_soft_17(soft_17))

    @on_press(CoachButton.HINT, unguarded=True)
    async def hint(self, responder: Responder, round_id: int, step: int) -> None:
        """Show a solo round's hint in its own message. At a shared table it is private, with a button to play it."""
        view, seat, table_id, solo = await self.database.write(service.take_hint, responder.invoker, round_id, step)
        decision = await self.bot.workers.quick.run(responder.player_id, decide, view, seat)
        if solo:
            await show_solo(self.bot, responder, solo._replace(hint=decision), in_place=True)
        else:
            play_id = TableButton.PLAY_HINT.id(table_id, round_id, step, decision.odds.best)
            await responder.show(
                hint_screen(responder.language, decision, self.bot.faces, hinted=True, play_id=play_id)
            )

    @on_press(CoachButton.REVIEW, unguarded=True)
    async def review(self, responder: Responder, round_id: int, index: int = 0) -> None:
        await responder.show(await self._review(responder, round_id, index))

    @on_press(CoachButton.REVIEW_HAND)
    async def review_tournament_hand(self, responder: Responder, page: int) -> None:
        await self.review(responder, chosen_id(responder))

    @on_press(CoachButton.REVIEW_PAGE, unguarded=True)
    async def turn_page(self, responder: Responder, round_id: int, index: int, direction: str) -> None:
        await responder.replace(await self._review(responder, round_id, index))

    async def _review(self, responder: Responder, round_id: int, index: int) -> Screen:
        stored, seat = await self.database.read(gameplay.finished_seat, responder.player_id, round_id)
        review = await self.bot.workers.quick.run(responder.player_id, service.review, stored, seat)
        return review_screen(responder.language, review, index, self.bot.faces)


setup = CoachCog.setup
