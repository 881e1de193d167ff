"""/count. A press names the turn that it was drawn for, so a late or repeated one only shows where things stand."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple, TypeVar

from blackjack.counting import drills as count_drills
from blackjack.counting import practice_shoe
from blackjack.counting.drills import FEWEST_CARDS, MOST_CARDS, Choice, CountQuestion, Division, Flash
from blackjack.counting.hi_lo import MAX_UNITS
from blackjack.counting.indices import Strategy, strategy_for, strategy_if_solved
from blackjack.counting.practice_shoe import Count, ShoeLog, ShoeView
from blackjack.rules import Rules
from blackjack.shoe import new_seed
from blackjack.solver.partial_shoe import shoe_edge
from blackjack.solver.position import playing_rules
from blackjack.solver.strategy import house_edge
from bot.play import rules_policy
from bot.play.invoker import Invoker
from bot.play.refusals import DELETED_SINCE, UNKNOWN_CONTROL, Refusal
from bot.workers import Worker
from cogs.training import service as training
from db import counting, drills, players
from db.counting import LATEST, Counter, Record, Step, StepProgress
from db.database import Database, Transaction

POINTS_A_COUNT = 0.5  # the published rule of thumb: what each true count adds to the player's edge, in percent

T = TypeVar("T")
_random = Random()


class Verb(StrEnum):
    """Part of a button's id, so the values never change."""

    MENU = "menu"
    OPEN = "open"
    NEXT = "next"
    SAY = "say"
    MOVE = "move"
    BET = "bet"
    EDGE = "edge"
    END = "end"


class Menu(NamedTuple):
    records: dict[Step, Record]


class Lesson(NamedTuple):
    counter: Counter
    record: Record
    exercise: Flash | Division | Choice | ShoeView
    resumed: bool  # the player has been away, and cannot be expected to remember the count


@dataclass(frozen=True, slots=True)
class Edge:
    """The player's, in percent."""

    count: Count
    exact: float
    off_the_top: float

    @property
    def estimate(self) -> float:
        return self.off_the_top + POINTS_A_COUNT * self.count.true


class _Unsolved(Exception):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules


def _strategy(rules: Rules) -> Strategy:
    if (found := strategy_if_solved(rules)) is None:
        raise _Unsolved(rules)
    return found


async def _solving(worker: Worker, player_id: int, attempt: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """A transaction cannot wait for the solver, so it gives up and is run again once its indices are there."""
    while True:
        try:
            return await attempt()
        except _Unsolved as unsolved:
            await worker.run(player_id, strategy_for, unsolved.rules)


async def start(
    database: Database, worker: Worker, invoker: Invoker, step: Step | None, table: str | None
) -> Lesson | Menu:
    return await _solving(worker, invoker.player_id, lambda: database.write(_start, invoker, step, table))


async def press(database: Database, worker: Worker, player_id: int, verb: Verb, turn: int, value: str) -> Lesson | Menu:
    return await _solving(worker, player_id, lambda: database.write(_press, player_id, verb, turn, value))


async def edge(database: Database, worker: Worker, player_id: int, turn: int) -> Edge | None:
    """None unless the player is about to bet, as it would give away the answer to a question."""
    asked = await _solving(worker, player_id, lambda: database.read(_cards_left, player_id, turn))
    return await worker.run(player_id, _solve_edge, *asked) if asked else None


async def _cards_left(tx: Transaction, player_id: int, turn: int) -> tuple[ShoeView, tuple[int, ...]] | None:
    counter = await _counter(tx, player_id)
    progress = await counting.progress(tx, player_id, counter.step)
    if counter.turn != turn or not isinstance(log := progress.exercise, ShoeLog):
        return None
    view = _view(log, progress.seed)
    return (view, practice_shoe.cards_left(log, progress.seed)) if view.betting else None


def _solve_edge(view: ShoeView, left: tuple[int, ...]) -> Edge:
    return Edge(view.count, exact=-shoe_edge(view.rules, left), off_the_top=-house_edge(view.rules))


async def _counter(tx: Transaction, player_id: int) -> Counter:
    if (counter := await counting.counter(tx, player_id)) is None:
        raise Refusal(DELETED_SINCE)
    return counter


async def _start(tx: Transaction, invoker: Invoker, step: Step | None, table: str | None) -> Lesson | Menu:
    player_id = invoker.player_id
    await players.lock_or_create(tx, player_id)
    known = await counting.counter(tx, player_id)
    rules = known.rules if known and table is None else playing_rules(await rules_policy.rules_for(tx, invoker, table))
    if step := step or (known and known.step):
        return await _open(tx, player_id, step, rules)
    await counting.save_counter(tx, player_id, Counter(Step.RUNNING, _new_turn(), rules))
    return Menu(await counting.records(tx, player_id))


async def _open(tx: Transaction, player_id: int, step: Step, rules: Rules) -> Lesson:
    progress = await counting.progress(tx, player_id, step)
    resumed = not _is_spent(progress.exercise, rules)
    if not resumed:
        await _next(tx, player_id, progress, rules)
    return await _save(tx, player_id, progress, rules, resumed=resumed)


def _is_spent(exercise: counting.Exercise | None, rules: Rules) -> bool:
    """Whether there is nothing to carry on with under these rules. A shoe that was begun keeps its own."""
    if isinstance(exercise, Choice):
        return not exercise.returning and exercise.deviation.puzzle.rules != rules
    if isinstance(exercise, ShoeLog):
        return not exercise.entries
    return exercise is None


async def _press(tx: Transaction, player_id: int, verb: Verb, turn: int, value: str) -> Lesson | Menu:
    await players.lock(tx, player_id)
    counter = await _counter(tx, player_id)
    if verb is Verb.MENU:
        return Menu(await counting.records(tx, player_id))
    if verb is Verb.OPEN:
        return await _open(tx, player_id, _one_of(tuple(Step), value), counter.rules)
    progress = await counting.progress(tx, player_id, counter.step)
    if turn != counter.turn or verb is Verb.EDGE:
        return _lesson(counter, progress, resumed=False)
    match verb, progress.exercise:
        case Verb.NEXT, exercise if _is_done(exercise):
            await _next(tx, player_id, progress, counter.rules)
        case Verb.SAY, Flash() | Division() as exercise:
            progress.exercise = exercise._replace(question=_answer(progress, exercise.question, value))
        case Verb.SAY, ShoeLog() as log:
            question = _answer(progress, log.question, value)
            progress.exercise = log.with_last(log.entries[-1]._replace(question=question))
        case Verb.MOVE, Choice(said=None) as choice:
            progress.exercise = choice = choice._replace(said=_one_of(choice.deviation.puzzle.moves, value))
            progress.record = progress.record.after(choice.passed)
            await training.reschedule(tx, player_id, choice.deviation, progress.record.answered, passed=choice.passed)
        case _, ShoeLog() as log:
            progress.exercise = await _play(tx, player_id, log, progress.seed, verb, value)
        case _:
            raise Refusal(UNKNOWN_CONTROL)
    return await _save(tx, player_id, progress, counter.rules, resumed=False)


def _one_of(offered: tuple[T, ...], value: str) -> T:
    for each in offered:
        if str(each) == value:
            return each
    raise Refusal(UNKNOWN_CONTROL)


def _answer(progress: StepProgress, question: CountQuestion | None, value: str) -> CountQuestion:
    if question is None or question.said is not None:
        raise Refusal(UNKNOWN_CONTROL)
    question = question._replace(said=_one_of(tuple(question.choices), value))
    progress.record = progress.record.after(question.passed)
    return question


def _is_done(exercise: counting.Exercise | None) -> bool:
    if exercise is None or (isinstance(exercise, ShoeLog) and not exercise.ended):
        return False
    asked = exercise if isinstance(exercise, Choice) else exercise.question
    return asked is None or asked.said is not None


async def _next(tx: Transaction, player_id: int, progress: StepProgress, rules: Rules) -> None:
    record = progress.record
    match progress.step:
        case Step.RUNNING:
            size = FEWEST_CARDS + (MOST_CARDS - FEWEST_CARDS) * record.latest_correct // LATEST
            flash = progress.exercise if isinstance(progress.exercise, Flash) else Flash()
            progress.exercise = count_drills.next_flash(_random, flash, size)
        case Step.TRUE:
            progress.exercise = count_drills.random_division(_random)
        case Step.DEVIATIONS:
            # As in /train, misses from play take at most every other question.
            due = await drills.next_deviation(tx, player_id, record.answered, backlog=record.answered % 2 == 0)
            deviation = due or count_drills.random_deviation(_random, rules, _strategy(rules))
            progress.exercise = Choice(deviation, returning=due is not None)
        case Step.SHOE:
            progress.exercise, progress.seed = ShoeLog(rules.spelling), new_seed()


async def _play(tx: Transaction, player_id: int, log: ShoeLog, seed: bytes, verb: Verb, value: str) -> ShoeLog:
    view, strategy = _view(log, seed), _strategy(log.rules)
    if verb is Verb.BET and view.betting:
        return practice_shoe.after_bet(_random, log, seed, strategy, _one_of(tuple(range(1, MAX_UNITS + 1)), value))
    if verb is Verb.END and view.betting and view.rounds:
        return log._replace(ended=True)
    if verb is not Verb.MOVE or not view.playing:
        raise Refusal(UNKNOWN_CONTROL)
    move = _one_of(view.rounds[-1].view.legal(), value)
    call = practice_shoe.judge(strategy, view.rounds[-1].view, view.count, move)
    if call.missed:
        await drills.schedule(tx, player_id, call.missed, passes=0, due=0)
    return practice_shoe.after_move(_random, log, seed, strategy, move)


async def void_shoes(tx: Transaction) -> None:
    """Give every player who is part way through a shoe a new one, under the same rules."""
    for player_id in await counting.at_step(tx, Step.SHOE):
        progress = await counting.progress(tx, player_id, Step.SHOE)
        if isinstance(log := progress.exercise, ShoeLog) and not log.ended:
            progress.exercise, progress.seed = ShoeLog(log.table), new_seed()
            await counting.save_progress(tx, player_id, progress)
            if (counter := await counting.counter(tx, player_id)) and counter.step is Step.SHOE:
                await counting.save_counter(tx, player_id, counter._replace(turn=_new_turn()))


def _view(log: ShoeLog, seed: bytes) -> ShoeView:
    return practice_shoe.view_of(log, seed, _strategy(log.rules))


def _new_turn() -> int:
    """Not a sequence, which a deletion or a restore would start again under buttons that are still out there."""
    return _random.getrandbits(48)


async def _save(tx: Transaction, player_id: int, progress: StepProgress, rules: Rules, *, resumed: bool) -> Lesson:
    counter = Counter(progress.step, _new_turn(), rules)
    await counting.save_counter(tx, player_id, counter)
    await counting.save_progress(tx, player_id, progress)
    return _lesson(counter, progress, resumed=resumed)


def _lesson(counter: Counter, progress: StepProgress, *, resumed: bool) -> Lesson:
    exercise = progress.exercise
    if exercise is None:  # they have started anew since that button was made
        raise Refusal(DELETED_SINCE)
    shown = _view(exercise, progress.seed) if isinstance(exercise, ShoeLog) else exercise
    return Lesson(counter, progress.record, shown, resumed)
