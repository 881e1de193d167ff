"""/count's service, on both databases."""

import asyncio
import json

import pytest

from blackjack.counting.drills import TAUGHT, random_deviation
from blackjack.counting.indices import strategy_for
from blackjack.counting.judging import Count
from blackjack.counting.practice_shoe import PLAYER
from blackjack.rules import CASINO, CLASSIC, TABLES, Move
from blackjack.solver.strategy import house_edge
from bot.host.audit import audit
from bot.language import ENGLISH
from bot.play.refusals import Refusal
from bot.ui.hands import TEXT_FACES
from cogs.counting import service as counting
from cogs.counting.scoring import has_passed
from cogs.counting.screens.common import dividing
from cogs.counting.screens.report import report_screen
from cogs.counting.screens.shoe import shoe_screen
from cogs.counting.service import CountAction
from cogs.training.service import drills as training
from db import players
from db.connection import open_database, sqlite_url
from db.counting import Score, Step
from db.upkeep import backups
from tests.cogs.counting.learner import ANN
from tests.support import assert_audit_clean, assert_within_limits, erase, restore


async def test_more_cards_come_as_the_player_improves_and_the_record_says_when_to_move_on(ann):
    await ann.open(Step.RUNNING)
    count, sizes, shuffles = 0, [], 0
    while not has_passed(ann.lesson.score):
        if not ann.at.counted and len(ann.at.batches) == 1:
            count, shuffles = 0, shuffles + 1
        count += sum(1 if card[0] in "23456" else -1 if card[0] in "TJQKA" else 0 for card in ann.at.batches[-1])
        sizes.append(len(ann.at.batches[-1]))
        if ann.at.question:
            await ann.press(CountAction.SAY, count)
        await ann.press(CountAction.NEXT)
    assert ann.lesson.score == Score(18, 18, "1" * 18, passed=1)
    assert (sizes[0], sizes[-1], sizes) == (2, 6, sorted(sizes))
    assert shuffles > 1


@pytest.mark.parametrize(
    ("running", "unseen", "working"),
    [
        (3, 1, "+3 ÷ 0.5 = +6."),
        (-1, 156, "−1 ÷ 3 is about −0.33, which rounds down to −1."),
        (1, 104, "+1 ÷ 2 is about +0.5, which rounds down to 0."),
        (0, 52, "0 ÷ 1 = 0."),
    ],
)
def test_the_working_of_a_true_count(running, unseen, working):
    assert dividing(ENGLISH, running, unseen) == working


async def test_answers_that_race_count_once_and_all_show_the_same(ann):
    await ann.open(Step.TRUE)
    token, question = ann.lesson.state.token, ann.at.question
    presses = [
        counting.press(ann.database, ann.worker, ANN.player_id, CountAction.SAY, token, str(n))
        for n in question.choices
    ]
    shown = set(await asyncio.gather(*presses))
    assert [lesson.score.answered for lesson in shown] == [1]


async def test_a_press_that_no_screen_offers_changes_nothing(ann):
    for step in list(Step)[:-1]:
        await ann.open(step)
        for action, value in [
            (CountAction.SAY, 99),
            (CountAction.MOVE, "fly"),
            (CountAction.BET, 9),
            (CountAction.BET, 0),
            (CountAction.END, ""),
            (CountAction.OPEN, 0),
        ]:
            with pytest.raises(Refusal, match="I don't know that"):
                await ann.press(action, value)
        if step is not Step.RUNNING:
            with pytest.raises(Refusal):
                await ann.press(CountAction.NEXT)  # which would skip a question


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_deviations_are_near_the_index_on_both_sides_and_right_among_all_the_moves_offered(rules, seeded_chance):
    strategy = strategy_for(rules)
    asked = [random_deviation(seeded_chance, rules, strategy) for _ in range(200)]
    assert all(strategy.counted_move(each.puzzle.position, each.true).move is each.right for each in asked)
    assert 70 < sum(each.true >= each.at for each in asked) < 130
    assert sum(-2 <= each.true - each.at <= 1 for each in asked) > 125
    assert len({(each.puzzle.upcard, each.below, each.move, each.at) for each in asked}) > TAUGHT * 3 // 4


async def test_a_missed_deviation_returns_as_in_train_but_never_there(ann):
    await ann.open(Step.DEVIATIONS)
    missed, returns = ann.at.deviation, []
    await ann.press(CountAction.MOVE, next(move for move in missed.puzzle.moves if move is not missed.right))
    assert (await ann.database.write(training.start, ANN, training.Topic.MISTAKES)).puzzle is None
    for number in range(1, 20):
        await ann.press(CountAction.NEXT)
        if ann.at.returning:
            returns.append((number, ann.at.deviation))
        await ann.press(CountAction.MOVE, ann.at.deviation.right)
        if ann.at.deviation == missed and not ann.at.returning:
            return  # drawn again by chance, which counts as a pass
    assert returns == [(3, missed), (10, missed)]


async def test_a_bet_is_judged_before_the_deal_and_the_hole_card_counts_once_shown(ann, stack):
    stack("9 9 T 9  8 8 6 5  K 7")
    await ann.open(Step.SHOE)
    await ann.press(CountAction.BET, 8)
    assert (ann.at.count, ann.at.rounds[0].before, ann.at.rounds[0].bet_followed) == ((0, 305), (0, 312), False)
    await ann.press(CountAction.MOVE, Move.HIT)
    assert ann.at.rounds[0].moves[0].count == Count(0, 305)
    assert (ann.at.count, ann.at.net) == ((0, 302), -80)


async def test_a_deviation_missed_in_the_shoe_is_reported_and_drilled(ann, stack):
    stack("2 2 T T  3 3 6 9  5 5 4 5 5 4 T")  # the other seats take 5 5 4 each, so the count is +9
    await ann.open(Step.SHOE, "classic")
    await ann.press(CountAction.BET, 1)
    await ann.press(CountAction.MOVE, Move.HIT)
    await ann.press(CountAction.END)
    report = json.dumps(report_screen(ENGLISH, ann.lesson, ann.at, TEXT_FACES).components, ensure_ascii=False)
    assert "you made 0 of 1" in report
    assert "With 16 against `10♠` at +1, the right play was **Stand**, not Hit." in report
    await ann.open(Step.DEVIATIONS)
    assert (ann.at.returning, ann.at.deviation.puzzle.hand, ann.at.deviation.right) == (True, (6, 10), Move.STAND)


@pytest.mark.parametrize("table", ["casino", "european", "single-deck"])
async def test_a_whole_shoe_keeps_its_secrets_and_stays_out_of_the_books(ann, table):
    await ann.open(Step.SHOE, table)
    seed, before, size = (
        await ann.seed(),
        await ann.database.read(players.find, ANN.player_id),
        TABLES[table].decks * 52,
    )
    while not ann.at.over:
        assert_within_limits(shoe_screen(ENGLISH, ann.lesson, ann.at, TEXT_FACES).components)
        assert (seed.hex() in await ann.exported()) == ann.at.ended
        await ann.act_in_shoe()
    rounds = ann.at.rounds
    assert all(each.view.finished and each.bet_followed for each in rounds)
    assert all(each.before.unseen >= 26 and each.before.unseen > size / 4 for each in rounds)
    assert ann.at.count.unseen <= max(25, size / 4)
    assert ann.lesson.score.correct == sum(bool(each.question) for each in rounds) >= len(rounds) / 4
    assert all(Move.INSURE not in seat.moves for each in rounds for seat in each.view.seats[:PLAYER])
    assert_within_limits(report_screen(ENGLISH, ann.lesson, ann.at, TEXT_FACES).components)
    assert await ann.database.read(players.find, ANN.player_id) == before
    assert (await audit(ann.database)).rounds == 0
    await assert_audit_clean(ann.database)
    await ann.press(CountAction.NEXT)
    assert (ann.at.count, ann.at.rounds) == ((0, size), ())
    assert await ann.seed() != seed


async def test_the_fullest_screen_fits_and_a_plain_error_is_no_missed_index(ann, stack):
    stack("9 9 6 A  9 9 4 7")
    await ann.open(Step.SHOE, "casino")
    await ann.press(CountAction.BET, 1)
    assert ann.at.rounds[0].view.legal() == (Move.INSURE, Move.DECLINE)
    assert_within_limits(shoe_screen(ENGLISH, ann.lesson, ann.at, TEXT_FACES).components)
    await ann.press(CountAction.MOVE, Move.INSURE)
    await ann.press(CountAction.MOVE, Move.STAND)
    assert [(call.passed, bool(call.missed)) for call in ann.at.rounds[0].moves] == [(False, True), (False, False)]


async def test_an_export_in_mid_round_names_no_card(ann, stack):
    stack("9 9 T 9  8 8 6 5h")
    await ann.open(Step.SHOE)
    await ann.press(CountAction.BET, 3)
    [step] = json.loads(await ann.exported())["count_steps"]
    assert json.loads(step.pop("exercise")) == ["classic", [[3, [["stand"], ["stand"], []], None]], False]
    assert step == {"step": 4, "answered": 0, "correct": 0, "latest": "", "passed": 0, "best_ms": 0}


async def test_the_edge_is_given_only_before_a_bet(ann, stack):
    async def edge():
        return await counting.edge(ann.database, ann.worker, ANN.player_id, ann.lesson.state.token)

    stack("6 6 5 6  5 5 4 4  6 6 3 4")
    await ann.open(Step.SHOE)
    fresh = await edge()
    assert fresh.exact == pytest.approx(fresh.estimate) == pytest.approx(-house_edge(CLASSIC))
    await ann.press(CountAction.BET, 1)
    assert await edge() is None
    await ann.press(CountAction.MOVE, Move.STAND)
    rich = await edge()
    assert (rich.shoe_count, rich.estimate) == ((12, 300), pytest.approx(fresh.exact + 1))
    assert rich.exact == pytest.approx(rich.estimate, abs=0.5)


async def test_a_shoe_that_was_begun_keeps_its_rules_and_the_next_takes_the_new(ann, stack):
    stack("9 9 T 9  8 8 T T")
    await ann.open(Step.SHOE)
    await ann.press(CountAction.BET, 1)
    await ann.open(table="casino")
    assert ann.at.rules == CLASSIC
    for press in [(CountAction.MOVE, Move.STAND), (CountAction.END,), (CountAction.NEXT,)]:
        await ann.press(*press)
    assert ann.at.rules == CASINO


async def test_a_backup_resumes_in_mid_shoe_and_the_audit_sees_damage(ann, database_url, tmp_path):
    await ann.open(Step.SHOE)
    while not ann.at.asking:
        await ann.act_in_shoe()
    await backups.save(database_url, tmp_path / "saved.db")
    async with open_database(sqlite_url(tmp_path / "saved.db")) as saved:
        assert (await counting.start(saved, ann.worker, ANN, None, None)).exercise == ann.at
    for damage in (
        "UPDATE count_steps SET correct = 5",
        "UPDATE count_steps SET passed = 1",
        "UPDATE count_steps SET best_ms = 9000",
        "UPDATE count_steps SET exercise = '[]'",
        "DELETE FROM counters",
    ):
        await restore(tmp_path / "saved.db", database_url)
        await assert_audit_clean(ann.database)
        await ann.database.write(lambda tx, sql=damage: tx.run(sql))
        assert ["counting" in problem for problem in (await audit(ann.database)).problems] == [True]


async def test_a_restore_gives_a_new_shoe_on_which_the_old_buttons_do_nothing(ann, database_url, tmp_path):
    await ann.open(Step.SHOE)
    await ann.act_in_shoe()
    seed = "SELECT seed FROM count_steps"
    known = await ann.database.read(lambda tx: tx.value(seed))
    await backups.save(database_url, tmp_path / "saved.db")
    await restore(tmp_path / "saved.db", database_url)
    await ann.press(CountAction.BET, 1)
    assert (ann.at.betting, len(ann.at.rounds)) == (True, 0)
    assert await ann.database.read(lambda tx: tx.value(seed)) != known


async def test_deletion_takes_everything_and_no_old_button_brings_the_player_back(ann):
    await ann.open(Step.DEVIATIONS)
    deviation = ann.at.deviation
    await ann.press(CountAction.MOVE, next(move for move in deviation.puzzle.moves if move is not deviation.right))
    await erase(ann.database, ANN.player_id)
    for action in CountAction:
        with pytest.raises(Refusal, match="That button is from"):
            await ann.press(action, 1)
    assert not (await ann.database.read(players.find, ANN.player_id)).era
    assert await ann.database.read(counting.MISSED_DEVIATIONS.passes, ANN.player_id, deviation) is None
    assert await ann.database.read(lambda tx: tx.value("SELECT COUNT(*) FROM count_steps")) == 0


async def test_only_a_few_lines_come_between_the_dealers_cards_and_the_buttons(ann):
    await ann.open(Step.SHOE)
    await ann.press(CountAction.BET, 1)
    above, below = ann.words.split("Dealer")
    assert "Seat 2" in above and "Unseen" in above
    assert len(below.strip().splitlines()) <= 5
