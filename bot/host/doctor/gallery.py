"""Every kind of screen, from a short session that the real services play on a throwaway database."""

import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec

from blackjack.counting.drills import Choice, Division, Flash
from blackjack.counting.practice_shoe import ShoeView
from blackjack.rules import CASINO, CLASSIC, Move
from blackjack.shoe import commitment
from blackjack.solver.strategy import house_edge
from blackjack.training.grading import decide
from blackjack.view import RoundView
from bot.language import ENGLISH, Language
from bot.play import gameplay, grader
from bot.play.gameplay import Invoker
from bot.play.refusals import Reason, Refusal
from bot.ui import errors
from bot.ui.components import Screen
from bot.ui.hands import TEXT_FACES, Faces
from bot.ui.rules import rules_screen
from bot.workers import Worker
from cogs.coach import service as coaching
from cogs.coach.screens import hints
from cogs.coach.screens.indices import indices_screen
from cogs.counting import service as counting
from cogs.counting.screens import drills as count_drills
from cogs.counting.screens import shoe as count_shoe
from cogs.daily import service as daily
from cogs.fairness import service as fairness
from cogs.fairness.screens import fair_screen
from cogs.guide.screens.customise import RulesDraft, customise_screen
from cogs.guide.screens.help import help_screen
from cogs.privacy import screens as privacy_ui
from cogs.privacy import service as privacy
from cogs.rankings import service as rankings
from cogs.rankings.screens import leaderboard_screen, roster_screen
from cogs.settings.screens import settings_screen
from cogs.solo import service as solo
from cogs.solo.screens import picker_screen, round_screen
from cogs.stats import service as sharing
from cogs.stats.screens import card_screen, stats_screen
from cogs.tables.screens import manage as control_ui
from cogs.tables.screens import table as table_ui
from cogs.tables.service import betting, managing, playing
from cogs.tables.service.betting import Betting
from cogs.tournaments.screens import manage as organiser_ui
from cogs.tournaments.screens import standings as tournament_ui
from cogs.tournaments.service import ending, overviews
from cogs.tournaments.service import managing as tournaments
from cogs.training import screens as practice
from cogs.training import service as training
from cogs.wallet import screens as wallet_ui
from cogs.wallet import service as wallet
from db import servers
from db.connection import open_database, sqlite_url
from db.counting import Step
from db.database import Database
from db.stacks import MIN_BET
from db.tournaments import Tournament

P = ParamSpec("P")

_PLAYER = _SERVER = _CHANNEL = 10**17  # as long as a real ID
_INVOKER = Invoker(_PLAYER, _SERVER, channel_id=_CHANNEL)


class Exhibit(NamedTuple):
    name: str  # of the function that made it, such as solo.round_screen
    screen: Screen
    redraw: Callable[[Language], Screen | None]


@asynccontextmanager
async def throwaway_database() -> AsyncIterator[Database]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(sqlite_url(Path(folder, "throwaway.db"))) as database:
            yield database


async def gallery(faces: Faces = TEXT_FACES) -> list[Exhibit]:
    """The cards are really shuffled, so they differ from one call to the next."""
    async with throwaway_database() as database:
        with closing(Worker("gallery")) as worker:
            tour = _Tour(database, worker, faces)
            for part in (tour.solo, tour.table, tour.tournament, tour.practice, tour.count, tour.account, tour.fixed):
                await part()
    return tour.exhibits


def _last_move(view: RoundView) -> Move:
    return Move.DECLINE if view.insuring else Move.STAND


class _Tour:
    def __init__(self, database: Database, worker: Worker, faces: Faces) -> None:
        self.database, self.worker, self.faces = database, worker, faces
        self.read, self.write = database.read, database.write
        self.exhibits: list[Exhibit] = []

    def show(self, make: Callable[Concatenate[Language, P], Screen | None], *args: P.args, **kwargs: P.kwargs) -> None:
        screen = make(ENGLISH, *args, **kwargs)
        assert screen is not None
        name = f"{make.__module__.rpartition('.')[2]}.{make.__name__}"
        self.exhibits.append(Exhibit(name, screen, lambda say: make(say, *args, **kwargs)))

    async def solo(self) -> None:
        picker = await self.read(solo.pick, _INVOKER, 1)
        assert isinstance(picker, solo.Picker)
        self.show(picker_screen, picker)
        while (state := await self.write(solo.deal, _INVOKER, "min")).view.finished:
            pass  # a blackjack leaves nothing to decide
        self.show(round_screen, state, self.faces)
        self.show(hints.hint_screen, decide(state.view, 0), self.faces, hinted=True)
        while not (view := state.view).finished:
            state = await self.write(solo.move, _PLAYER, state.round_id, view.step, _last_move(view))
        self.show(round_screen, state, self.faces)
        review = coaching.review(*await self.read(gameplay.finished_seat, _PLAYER, state.round_id))
        self.show(hints.review_screen, review, 0, self.faces)
        self.show(fair_screen, await self.write(fairness.show, _PLAYER, "good luck", state.round_id), self.faces)

    async def table(self) -> None:
        table_id, _ = await self.write(managing.open_table, _INVOKER, managing.TableOptions(seats=2))
        state = await self.read(playing.state, table_id)
        self.show(table_ui.table_screen, state, self.faces)
        while state and (state.round is None or state.round.view.finished):
            for invoker in (_INVOKER, Invoker(_PLAYER + 1, _SERVER)):
                await self.write(betting.press, invoker, table_id, state.cycle, Betting.CHIP, CLASSIC.min_bet)
                await self.write(betting.press, invoker, table_id, state.cycle, Betting.PLACE)
            state = await self.read(playing.state, table_id)
        self.show(table_ui.table_screen, state, self.faces)
        while state and (shared := state.round) and not (view := shared.view).finished:
            in_turn = _PLAYER + view.mover
            await self.write(
                playing.move, in_turn, table_id, shared.round_id, gameplay.button_step(view), _last_move(view)
            )
            state = await self.read(playing.state, table_id)
        self.show(table_ui.table_screen, state, self.faces)
        self.show(table_ui.hash_screen, commitment(b""))
        panel = await self.read(managing.panel, _INVOKER, table_id)
        self.show(control_ui.panel_screen, panel)
        self.show(control_ui.changed_screen, panel)
        self.show(control_ui.removed_screen, panel, _PLAYER + 1)
        self.show(control_ui.let_back_screen, panel, _PLAYER + 1)
        self.show(control_ui.closed_screen, await self.write(managing.close, _INVOKER, table_id))
        self.show(table_ui.table_screen, await self.read(playing.state, table_id), self.faces)

    async def tournament(self) -> None:
        manager, draft = _INVOKER._replace(manager=True), tournaments.TournamentDraft(hands=tournaments.FEWEST_HANDS)
        self.show(organiser_ui.draft_screen, draft, 1)
        tournament, _ = await self.write(tournaments.open_new, manager, 1, draft)
        for number, name in enumerate(("Ann", "Bob", "Cat")):
            await self._entrant(_INVOKER._replace(player_id=_PLAYER + number, name=name), tournament)
        self.show(tournament_ui.standings_screen, await self.read(overviews.overview, tournament.id))
        self.show(organiser_ui.listing_screen, await self.read(overviews.listing, _INVOKER))
        panel = await self.read(tournaments.panel, manager, tournament.id)
        for make in (
            organiser_ui.panel_screen,
            organiser_ui.cancel_question,
            organiser_ui.end_question,
            organiser_ui.void_question,
        ):
            self.show(make, panel)
        await self.write(tournaments.end_early, manager, tournament.id)
        await ending.settle(self.database, self.worker, tournament.id)
        self.show(tournament_ui.result_screen, await self.read(overviews.overview, tournament.id))
        self.show(tournament_ui.own_hands_screen, await self.read(overviews.own_hands, tournament.id, _PLAYER))

    async def _entrant(self, invoker: Invoker, tournament: Tournament) -> None:
        picker, _ = await self.write(tournaments.enter, invoker, tournament.id, 1)
        assert isinstance(picker, solo.Picker)
        for hand in range(tournament.hands):
            state = await self.write(solo.place, invoker, _PLAYER + hand, picker.choice, MIN_BET, tournament.id)
            while not (view := state.view).finished:
                state = await self.write(solo.move, invoker.player_id, state.round_id, view.step, _last_move(view))
        if invoker.player_id == _PLAYER:
            self.show(picker_screen, picker)
            self.show(round_screen, state, self.faces)

    async def practice(self) -> None:
        self.show(practice.drill_screen, await self.write(training.start, _INVOKER, training.Topic.HARD), self.faces)
        today = await daily.start(self.database, self.worker, _INVOKER)
        self.show(practice.daily_screen, today, self.faces)
        while today.puzzle:
            index = len(today.run.losses)
            today = await daily.answer(self.database, self.worker, _INVOKER, today.day, index, today.puzzle.moves[0])
        self.show(practice.daily_screen, today, self.faces)
        self.show(practice.shared_daily, _PLAYER, today.day, today.run)

    async def count(self) -> None:
        menu = await counting.start(self.database, self.worker, _INVOKER, None, None)
        assert isinstance(menu, counting.Menu)
        self.show(count_drills.menu_screen, menu)
        for step in Step:
            lesson = await counting.start(self.database, self.worker, _INVOKER, step, None)
            assert isinstance(lesson, counting.Lesson)
            match lesson.exercise:
                case Flash() as flash:
                    self.show(count_drills.flash_screen, lesson, flash, self.faces)
                case Division() as division:
                    self.show(count_drills.division_screen, lesson, division)
                case Choice() as choice:
                    self.show(count_drills.choice_screen, lesson, choice, self.faces)
                case _:
                    await self._shoe(lesson)
        self.show(indices_screen, CLASSIC)

    async def _shoe(self, lesson: counting.Lesson) -> None:
        turn = lesson.counter.turn
        edge = await counting.edge(self.database, self.worker, _PLAYER, turn)
        dealt = await counting.press(self.database, self.worker, _PLAYER, counting.Verb.BET, turn, "1")
        assert edge and isinstance(dealt, counting.Lesson) and isinstance(dealt.exercise, ShoeView)
        self.show(count_shoe.edge_screen, edge)
        self.show(count_shoe.shoe_screen, dealt, dealt.exercise, self.faces)
        self.show(count_shoe.report_screen, dealt, dealt.exercise, self.faces)

    async def account(self) -> None:
        await grader.catch_up(self.database, self.worker, _PLAYER)
        self.show(wallet_ui.balance_screen, await self.read(wallet.balance, _PLAYER, _SERVER))
        self.show(wallet_ui.history_screen, await self.read(wallet.history, _PLAYER, 1), self.faces)
        self.show(stats_screen, await self.read(wallet.stats, _PLAYER))
        self.show(card_screen, await self.read(sharing.card, _PLAYER))
        for page in rankings.Page:
            self.show(leaderboard_screen, await self.read(rankings.leaderboard, _SERVER, _PLAYER, page), manager=True)
        manager = _INVOKER._replace(manager=True)
        self.show(roster_screen, await self.write(rankings.set_hidden, manager, _PLAYER + 1, True))
        self.show(wallet_ui.refill_done, 1)
        self.show(wallet_ui.reset_question, *await self.write(wallet.ask_reset, _PLAYER))
        self.show(privacy_ui.export_screen, await privacy.export(self.database, _PLAYER))
        self.show(privacy_ui.erase_question, await self.read(privacy.ask_erase, _PLAYER))
        self.show(settings_screen, await self.read(servers.find, _SERVER))

    async def fixed(self) -> None:
        self.show(rules_screen, CLASSIC, self.faces)
        self.show(help_screen, in_server=True)
        self.show(
            customise_screen, RulesDraft(CASINO, house_edge(CASINO), house_edge(CLASSIC), ranked=True, manager=True)
        )
        self.show(hints.chart_screen, CLASSIC)
        self.show(errors.explain, Refusal(Reason.NOT_YOURS))
        self.show(errors.fault, _PLAYER)
        for notice in (
            privacy_ui.privacy_screen,
            privacy_ui.erased,
            errors.database_trouble,
            table_ui.moved_screen,
            organiser_ui.ended,
            organiser_ui.cancelled,
            organiser_ui.voided,
            wallet_ui.reset_done,
            wallet_ui.cancelled,
        ):
            self.show(notice)
