"""Runs the exercises of /count. A stale press changes nothing, and only shows the open exercise again."""

from collections.abc import Awaitable, Callable, Iterable
from enum import StrEnum
from random import Random
from typing import NamedTuple, TypeVar

from blackjack.counting import drills as count_drills
from blackjack.counting import practice_shoe
from blackjack.counting.drills import FEWEST_CARDS, MOST_CARDS, Choice, CountQuestion, Deviation, Division, Flash
from blackjack.counting.hi_lo import MAX_UNITS
from blackjack.counting.indices import Strategy, strategy_for, strategy_if_solved
from blackjack.counting.practice_shoe import Count, ShoeLog, ShoeView
from blackjack.rules import Rules
from blackjack.shoe import new_seed
from blackjack.solver.partial_shoe import shoe_edge
from blackjack.solver.position import playing_rules
from blackjack.solver.strategy import house_edge
from bot.play import Invoker, rules_policy
from bot.play.exercises import MistakeQueue, new_token
from bot.play.refusals import DELETED_SINCE, UNKNOWN_CONTROL, Refusal
from bot.workers import Worker
from cogs.counting import scoring
from db import Database, Transaction, counting, players
from db.counting import CountingState, Score, Step, StepProgress

EDGE_PER_COUNT = 0.5  # the published rule of thumb: what each true count adds to the player's edge, in percent
MISSED_DEVIATIONS = MistakeQueue(Deviation, ["deviation"], lambda _: "deviation")

T = TypeVar("T")
_random = Random()


class CountAction(StrEnum):
    """What a button of /count does. It is part of the button's id, so the values never change."""

    MENU = "menu"
    OPEN = "open"
    NEXT = "next"
    SAY = "say"
    MOVE = "move"
    BET = "bet"
    EDGE = "edge"
    END = "end"


class Lesson(NamedTuple):
    state: CountingState
    score: Score
    exercise: Flash | Division | Choice | ShoeView
    resumed: bool  # the player has been away, and cannot be expected to remember the count


Menu = dict[Step, Score]


class Edge(NamedTuple):
    """The player's edge on the next round, in percent."""

    shoe_count: Count
    exact: float
    off_the_top: float

    @property
    def estimate(self) -> float:
        return self.off_the_top + EDGE_PER_COUNT * self.shoe_count.true


class _NotSolvedYet(Exception):
    """A transaction needs the indices for the rules in `args`, and may not wait for the solver."""


def _strategy(rules: Rules) -> Strategy:
    if (found := strategy_if_solved(rules)) is None:
        raise _NotSolvedYet(rules)
    return found


async def _with_solver(worker: Worker, player_id: int, transaction: Callable[[], Awaitable[T]]) -> T:
    """Run a transaction. If it lacks some indices, solve them on the worker and run it again."""
    while True:
        try:
            return await transaction()
        except _NotSolvedYet as missing:
            await worker.run(player_id, strategy_for, *missing.args)


async def start(
    database: Database, worker: Worker, invoker: Invoker, step: Step | None, table: str | None
) -> Lesson | Menu:
    return await _with_solver(worker, invoker.player_id, lambda: database.write(_start, invoker, step, table))


async def press(
    database: Database, worker: Worker, player_id: int, action: CountAction, token: int, value: str
) -> Lesson | Menu:
    return await _with_solver(worker, player_id, lambda: database.write(_press, player_id, action, token, value))


async def edge(database: Database, worker: Worker, player_id: int, token: int) -> Edge | None:
    """Return the edge if the player is about to bet. At any other time it could give away an answer, so None."""
    found = await _with_solver(worker, player_id, lambda: database.read(_shoe_before_bet, player_id, token))
    if found is None:
        return None
    view, left = found
    return await worker.run(player_id, lambda: Edge(view.count, -shoe_edge(view.rules, left), -house_edge(view.rules)))


async def _shoe_before_bet(tx: Transaction, player_id: int, token: int) -> tuple[ShoeView, tuple[int, ...]] | None:
    state = await _state(tx, player_id)
    progress = await counting.progress(tx, player_id, state.step)
    if state.token != token or not isinstance(log := progress.exercise, ShoeLog):
        return None
    view = _view(log, progress.seed)
    return (view, practice_shoe.cards_left(log, progress.seed)) if view.betting else None


async def _state(tx: Transaction, player_id: int) -> CountingState:
    if (state := await counting.state(tx, player_id)) is None:
        raise Refusal(DELETED_SINCE)
    return state


async def _start(tx: Transaction, invoker: Invoker, step: Step | None, table: str | None) -> Lesson | Menu:
    player_id = invoker.player_id
    await players.lock_or_create(tx, player_id)
    known = await counting.state(tx, player_id)
    rules = known.rules if known and table is None else playing_rules(await rules_policy.rules_for(tx, invoker, table))
    if step := step or (known and known.step):
        return await _open(tx, player_id, step, rules)
    await counting.save_state(tx, player_id, CountingState(Step.RUNNING, new_token(_random), rules))
    return await counting.scores(tx, player_id)


async def _open(tx: Transaction, player_id: int, step: Step, rules: Rules) -> Lesson:
    progress = await counting.progress(tx, player_id, step)
    resumed = _can_resume(progress.exercise, rules)
    if not resumed:
        await _next_exercise(tx, player_id, progress, rules)
    return await _save(tx, player_id, progress, rules, resumed=resumed)


def _can_resume(exercise: counting.Exercise | None, rules: Rules) -> bool:
    """Say whether a stored exercise can go on under these rules. A shoe that was begun keeps its own."""
    if isinstance(exercise, Choice):
        return exercise.returning or exercise.deviation.puzzle.rules == rules
    if isinstance(exercise, ShoeLog):
        return bool(exercise.entries)
    return exercise is not None


async def _press(tx: Transaction, player_id: int, action: CountAction, token: int, value: str) -> Lesson | Menu:
    await players.lock(tx, player_id)
    state = await _state(tx, player_id)
    if action is CountAction.MENU:
        return await counting.scores(tx, player_id)
    if action is CountAction.OPEN:
        return await _open(tx, player_id, _one_of(Step, value), state.rules)
    progress = await counting.progress(tx, player_id, state.step)
    if token != state.token or action is CountAction.EDGE:
        return _lesson(state, progress, resumed=False)
    match action, progress.exercise:
        case CountAction.NEXT, exercise if _is_done(exercise):
            await _next_exercise(tx, player_id, progress, state.rules)
        case CountAction.SAY, Flash() | Division() as exercise:
            progress.exercise = exercise._replace(question=_answer(progress, exercise.question, value))
        case CountAction.SAY, ShoeLog() as log:
            question = _answer(progress, log.question, value)
            progress.exercise = log.with_last(log.entries[-1]._replace(question=question))
        case CountAction.MOVE, Choice(said=None) as choice:
            progress.exercise = choice = choice._replace(said=_one_of(choice.deviation.puzzle.moves, value))
            progress.score = scoring.after_answer(progress.score, choice.passed)
            await MISSED_DEVIATIONS.record(
                tx, player_id, choice.deviation, progress.score.answered, passed=choice.passed
            )
        case _, ShoeLog() as log:
            progress.exercise = await _play_shoe(tx, player_id, log, progress.seed, action, value)
        case _:
            raise Refusal(UNKNOWN_CONTROL)
    return await _save(tx, player_id, progress, state.rules, resumed=False)


def _one_of(offered: Iterable[T], value: str) -> T:
    """Return the choice that a button's value names, or refuse a value that was not offered."""
    for each in offered:
        if str(each) == value:
            return each
    raise Refusal(UNKNOWN_CONTROL)


def _answer(progress: StepProgress, question: CountQuestion | None, value: str) -> CountQuestion:
    """Return the question with the player's answer, and add that answer to the score in `progress`."""
    if question is None or question.said is not None:
        raise Refusal(UNKNOWN_CONTROL)
    question = question._replace(said=_one_of(question.choices, value))
    progress.score = scoring.after_answer(progress.score, question.passed)
    return question


def _is_done(exercise: counting.Exercise | None) -> bool:
    if exercise is None or (isinstance(exercise, ShoeLog) and not exercise.ended):
        return False
    asked = exercise if isinstance(exercise, Choice) else exercise.question
    return asked is None or asked.said is not None


async def _next_exercise(tx: Transaction, player_id: int, progress: StepProgress, rules: Rules) -> None:
    """Put a new exercise of the same step in `progress`."""
    match progress.step:
        case Step.RUNNING:
            size = FEWEST_CARDS + (MOST_CARDS - FEWEST_CARDS) * progress.score.latest_correct // scoring.ANSWERS_KEPT
            flash = progress.exercise if isinstance(progress.exercise, Flash) else Flash()
            progress.exercise = count_drills.next_flash(_random, flash, size)
        case Step.TRUE:
            progress.exercise = count_drills.random_division(_random)
        case Step.DEVIATIONS:
            due = await MISSED_DEVIATIONS.next_due(tx, player_id, progress.score.answered)
            if due and not due.is_in(_strategy(due.puzzle.rules)):  # an earlier version had another index
                await MISSED_DEVIATIONS.drop(tx, player_id, due)
                due = None
            deviation = due or count_drills.random_deviation(_random, rules, _strategy(rules))
            progress.exercise = Choice(deviation, returning=due is not None)
        case Step.SHOE:
            progress.exercise, progress.seed = ShoeLog(rules.spelling), new_seed()


async def _play_shoe(
    tx: Transaction, player_id: int, log: ShoeLog, seed: bytes, action: CountAction, value: str
) -> ShoeLog:
    view, strategy = _view(log, seed), _strategy(log.rules)
    if action is CountAction.BET and view.betting:
        return practice_shoe.after_bet(_random, log, seed, strategy, _one_of(range(1, MAX_UNITS + 1), value))
    if action is CountAction.END and view.betting and view.rounds:
        return log._replace(ended=True)
    if action is not CountAction.MOVE or not view.playing:
        raise Refusal(UNKNOWN_CONTROL)
    move = _one_of(view.rounds[-1].view.legal(), value)
    if missed := practice_shoe.judge(strategy, view.rounds[-1].view, view.count, move).missed:
        await MISSED_DEVIATIONS.add(tx, player_id, missed)
    return practice_shoe.after_move(_random, log, seed, strategy, move)


async def void_shoes(tx: Transaction) -> None:
    """Give every player who is part way through a shoe a new one, under the same rules."""
    for player_id in await counting.players_at(tx, Step.SHOE):
        progress = await counting.progress(tx, player_id, Step.SHOE)
        if isinstance(log := progress.exercise, ShoeLog) and not log.ended:
            progress.exercise, progress.seed = ShoeLog(log.table), new_seed()
            await counting.save_progress(tx, player_id, progress)
            if (state := await counting.state(tx, player_id)) and state.step is Step.SHOE:
                await counting.save_state(tx, player_id, state._replace(token=new_token(_random)))


def _view(log: ShoeLog, seed: bytes) -> ShoeView:
    return practice_shoe.view_of(log, seed, _strategy(log.rules))


async def _save(tx: Transaction, player_id: int, progress: StepProgress, rules: Rules, *, resumed: bool) -> Lesson:
    """Store an exercise under a new token, which makes every earlier button stale."""
    state = CountingState(progress.step, new_token(_random), rules)
    await counting.save_state(tx, player_id, state)
    await counting.save_progress(tx, player_id, progress)
    return _lesson(state, progress, resumed=resumed)


def _lesson(state: CountingState, progress: StepProgress, *, resumed: bool) -> Lesson:
    exercise = progress.exercise
    if exercise is None:  # the player has deleted their data and come back since that button was made
        raise Refusal(DELETED_SINCE)
    shown = _view(exercise, progress.seed) if isinstance(exercise, ShoeLog) else exercise
    return Lesson(state, progress.score, shown, resumed)
