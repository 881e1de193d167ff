"""Runs the exercises of /count. A stale press changes nothing, and only shows the open exercise again."""

from collections.abc import Awaitable, Callable, Iterable
from enum import StrEnum
from random import Random
from typing import NamedTuple, TypeVar

from blackjack.counting import count_down, practice_shoe
from blackjack.counting import drills as count_drills
from blackjack.counting.count_down import CountDown
from blackjack.counting.drills import FEWEST_CARDS, MOST_CARDS, Choice, CountQuestion, Deviation, Division, Flash, Tray
from blackjack.counting.hi_lo import MAX_UNITS
from blackjack.counting.indices import Strategy, strategy_for, strategy_if_solved
from blackjack.counting.judging import Count
from blackjack.counting.practice_shoe import ShoeLog, ShoeView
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
from cogs.counting.worth import Plan
from db import Database, Transaction, counting, players
from db.counting import CountingState, Score, Step, StepProgress
from db.looks import Cards, load_look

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
    FLIP = "flip"
    CLEAR = "clear"
    ENTER = "enter"  # opens the form, which comes back as SAY


class Lesson(NamedTuple):
    state: CountingState
    score: Score
    exercise: Flash | CountDown | Tray | Division | Choice | ShoeView
    resumed: bool  # the player has been away, and cannot be expected to remember the count
    compact: bool = False  # the shoe gives its tray in words, as the player chose compact cards
    chose_rules: bool = False  # with this very command


Menu = dict[Step, Score]
Shown = Lesson | Menu | Plan


class Edge(NamedTuple):
    """The player's edge on the next round, in percent."""

    shoe_count: Count
    exact: float
    off_the_top: float
    by_eye: bool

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


async def start(database: Database, worker: Worker, invoker: Invoker, step: Step | None, table: str | None) -> Shown:
    return await _with_solver(worker, invoker.player_id, lambda: database.write(_start, invoker, step, table))


async def press(
    database: Database, worker: Worker, player_id: int, action: CountAction, token: int, value: str, at_ms: int = 0
) -> Shown:
    """Act on a button. `at_ms` is when it was pressed, by Discord's clock, which times a count-down."""
    return await _with_solver(worker, player_id, lambda: database.write(_press, player_id, action, token, value, at_ms))


async def is_current(tx: Transaction, player_id: int, token: int) -> bool:
    return (await _state(tx, player_id)).token == token


async def edge(database: Database, worker: Worker, player_id: int, token: int) -> Edge | None:
    """Return the edge if the player is about to bet. At any other time it could give away an answer, so None."""
    found = await _with_solver(worker, player_id, lambda: database.read(_shoe_before_bet, player_id, token))
    if found is None:
        return None
    view, left = found
    rules = view.rules
    return await worker.run(
        player_id, lambda: Edge(view.count, -shoe_edge(rules, left), -house_edge(rules), view.by_eye)
    )


async def _shoe_before_bet(tx: Transaction, player_id: int, token: int) -> tuple[ShoeView, tuple[int, ...]] | None:
    state = await _state(tx, player_id)
    progress = await counting.progress(tx, player_id, state.step)
    if state.token != token or not isinstance(log := progress.exercise, ShoeLog):
        return None
    view = await _view(tx, player_id, log, progress.seed)
    return (view, practice_shoe.cards_left(log, progress.seed)) if view.betting else None


async def _state(tx: Transaction, player_id: int) -> CountingState:
    if (state := await counting.state(tx, player_id)) is None:
        raise Refusal(DELETED_SINCE)
    return state


async def _start(tx: Transaction, invoker: Invoker, step: Step | None, table: str | None) -> Shown:
    player_id = invoker.player_id
    await players.lock_or_create(tx, player_id)
    known = await counting.state(tx, player_id)
    rules = known.rules if known and table is None else playing_rules(await rules_policy.rules_for(tx, invoker, table))
    if step is Step.WORTH:  # which leaves the open exercise and its rules as they are
        if not known:
            await _begin(tx, player_id, playing_rules(await rules_policy.rules_for(tx, invoker, None)))
        return Plan.of(rules)
    if step := step or (known and known.step):
        return (await _open(tx, player_id, step, rules))._replace(chose_rules=table is not None)
    await _begin(tx, player_id, rules)
    return await counting.scores(tx, player_id)


async def _begin(tx: Transaction, player_id: int, rules: Rules) -> None:
    await counting.save_state(tx, player_id, CountingState(Step.RUNNING, new_token(_random), rules))


async def _open(tx: Transaction, player_id: int, step: Step, rules: Rules) -> Lesson:
    progress = await counting.progress(tx, player_id, step)
    resumed = _can_resume(progress.exercise, rules)
    if not resumed:
        await _next_exercise(tx, player_id, progress, rules)
    return await _save(tx, player_id, progress, rules, resumed=resumed)


def _can_resume(exercise: counting.Exercise | None, rules: Rules) -> bool:
    """Say whether a stored exercise can go on under these rules. A shoe that was begun keeps its own."""
    if isinstance(exercise, Choice):
        asked_under = exercise.deviation.puzzle.rules
        return (exercise.returning or asked_under == rules) and exercise.deviation.is_in(_strategy(asked_under))
    if isinstance(exercise, ShoeLog):
        return bool(exercise.entries)
    if isinstance(exercise, CountDown):
        return False  # or its cards could be studied on another message while the clock stands still
    return exercise is not None


async def _press(tx: Transaction, player_id: int, action: CountAction, token: int, value: str, at_ms: int) -> Shown:
    await players.lock(tx, player_id)
    state = await _state(tx, player_id)
    if action is CountAction.MENU:
        return await counting.scores(tx, player_id)
    if action is CountAction.OPEN:
        step = step_named(value)
        return Plan.of(state.rules) if step is Step.WORTH else await _open(tx, player_id, step, state.rules)
    progress = await counting.progress(tx, player_id, state.step)
    if token != state.token or action in (CountAction.EDGE, CountAction.ENTER):
        if isinstance(deck := progress.exercise, CountDown) and not deck.question and value != str(deck.number):
            return await _open(tx, player_id, state.step, state.rules)  # a deck's cards are shown on one message only
        return await _lesson(tx, player_id, state, progress, resumed=False)
    match action, progress.exercise:
        case CountAction.NEXT, exercise if _is_done(exercise):
            await _next_exercise(tx, player_id, progress, state.rules)
        case CountAction.FLIP, CountDown(question=None) as deck:
            progress.exercise = count_down.flip(_random, deck, at_ms)
        case CountAction.SAY, CountDown() as deck:
            progress.exercise = deck._replace(question=(question := _answer(progress, deck.question, value)))
            if question.passed:
                progress.score = scoring.after_count_down(progress.score, deck.taken_ms)
        case CountAction.CLEAR, CountDown():
            progress.score = progress.score._replace(passed=0, best_ms=0)
        case CountAction.SAY, Flash() | Tray() | Division() as exercise:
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


def step_named(value: str) -> Step:
    return _one_of(Step, value)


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
    return not isinstance(exercise, CountDown) if asked is None else asked.said is not None


async def _next_exercise(tx: Transaction, player_id: int, progress: StepProgress, rules: Rules) -> None:
    """Put a new exercise of the same step in `progress`."""
    typed = scoring.types_answers(progress.score)
    match progress.step:
        case Step.RUNNING:
            size = FEWEST_CARDS + (MOST_CARDS - FEWEST_CARDS) * progress.score.latest_correct // scoring.ANSWERS_KEPT
            flash = progress.exercise if isinstance(progress.exercise, Flash) else Flash()
            progress.exercise = count_drills.next_flash(_random, flash, size, typed=typed)
        case Step.COUNT_DOWN:
            progress.exercise = CountDown(new_token(_random))
        case Step.TRAY:
            progress.exercise = count_drills.random_tray(_random, rules, typed=typed)
        case Step.TRUE:
            progress.exercise = count_drills.random_division(_random, typed=typed)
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
    view, strategy = await _view(tx, player_id, log, seed), _strategy(log.rules)
    if action is CountAction.BET and view.betting:
        return practice_shoe.after_bet(_random, log, seed, strategy, _one_of(range(1, MAX_UNITS + 1), value))
    if action is CountAction.END and view.betting and view.rounds:
        return log._replace(ended=True)
    if action is not CountAction.MOVE or not view.playing:
        raise Refusal(UNKNOWN_CONTROL)
    move = _one_of(view.rounds[-1].view.legal(), value)
    log = practice_shoe.after_move(_random, log, seed, strategy, move)
    if missed := practice_shoe.view_of(log, seed, strategy, by_eye=view.by_eye).rounds[-1].moves[-1].missed:
        await MISSED_DEVIATIONS.add(tx, player_id, missed)
    return log


async def void_shoes(tx: Transaction) -> None:
    """Give every player who is part way through a shoe a new one, under the same rules."""
    for player_id in await counting.players_at(tx, Step.SHOE):
        progress = await counting.progress(tx, player_id, Step.SHOE)
        if isinstance(log := progress.exercise, ShoeLog) and not log.ended:
            progress.exercise, progress.seed = ShoeLog(log.table), new_seed()
            await counting.save_progress(tx, player_id, progress)
            if (state := await counting.state(tx, player_id)) and state.step is Step.SHOE:
                await counting.save_state(tx, player_id, state._replace(token=new_token(_random)))


async def _view(tx: Transaction, player_id: int, log: ShoeLog, seed: bytes) -> ShoeView:
    by_eye = scoring.has_passed((await counting.scores(tx, player_id))[Step.TRAY])
    return practice_shoe.view_of(log, seed, _strategy(log.rules), by_eye=by_eye)


async def _save(tx: Transaction, player_id: int, progress: StepProgress, rules: Rules, *, resumed: bool) -> Lesson:
    """Store an exercise under a new token, which makes every earlier button stale."""
    state = CountingState(progress.step, new_token(_random), rules)
    await counting.save_state(tx, player_id, state)
    await counting.save_progress(tx, player_id, progress)
    return await _lesson(tx, player_id, state, progress, resumed=resumed)


async def _lesson(
    tx: Transaction, player_id: int, state: CountingState, progress: StepProgress, *, resumed: bool
) -> Lesson:
    exercise = progress.exercise
    if exercise is None:  # the player has deleted their data and come back since that button was made
        raise Refusal(DELETED_SINCE)
    if not isinstance(exercise, ShoeLog):
        return Lesson(state, progress.score, exercise, resumed)
    shoe = await _view(tx, player_id, exercise, progress.seed)
    compact = shoe.by_eye and load_look((await players.find(tx, player_id)).look).cards is Cards.COMPACT
    return Lesson(state, progress.score, shoe, resumed, compact)
