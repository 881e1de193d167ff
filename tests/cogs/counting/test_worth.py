import asyncio
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from threading import Event

import numpy as np
import pytest
from PIL import Image

import blackjack
from blackjack.rules import CASINO, CLASSIC
from blackjack.simulation.arguments import COUNTS
from blackjack.simulation.shoes import NETS
from bot.language import ENGLISH
from bot.workers import Workers
from cogs.counting import worth
from cogs.counting.screens.worth import details_screen, outlook_screen
from cogs.counting.worth import Plan
from tests.e2e.casino import buttons, private_words, words
from tools.loopback.message import walk


@pytest.fixture(autouse=True)
def short_simulations(monkeypatch):
    monkeypatch.setattr(worth, "ROUNDS", 2_000_000)
    monkeypatch.setattr(worth, "_tallies", {})


def chosen(message):
    return [each["value"] for node in walk(message.components) for each in node.get("options", ()) if each["default"]]


def text_of(screen):
    return "\n".join(node["content"] for node in walk(screen.components) if "content" in node)


def number(pattern, text):
    return float(re.search(pattern, text)[1].replace(",", ""))


async def test_the_last_step_gives_the_librarys_answers_for_what_was_picked(casino):
    ann = casino.ann
    menu = await casino.slash(ann, "count")
    assert re.search("The shoe.*Is it worth it", words(menu), re.S)
    panel = await casino.send_id(ann, menu, "count:open:0:7")
    assert chosen(panel) == ["classic", "75", "8", "5000"]
    for ending, value in {"rules": "casino", "depth": "85", "spread": "16", "bankroll": "10000"}.items():
        panel = await casino.choose(ann, panel, ending, value)
    await casino.restart()
    slow = await ann.click(panel, label="Work it out")
    assert "The answer follows" in private_words(slow.response)
    answer = await casino.press(ann, panel, "Work it out")  # at once, the second time
    assert words(slow.followups[0]).split("100 trips")[0] == words(answer).split("100 trips")[0]
    text = private_words(answer)
    right = blackjack.simulate("casino", rounds=2_000_000, seed=0, penetration=85, spread=16, unit=10, bankroll=10_000)
    assert "85% of the shoe is dealt · Bets of 10 to 160 · A bankroll of 10,000" in text
    assert number(r"wins about ([\d.]+) an hour", text) == pytest.approx(right.win_per_hour, rel=0.05)
    assert number(r"hour by ±(\d+)", text) == pytest.approx(right.deviation_per_hour, rel=0.05)
    assert number(r"(\d+)% go broke", text) == pytest.approx(max(1, 100 * right.risk_of_ruin), abs=0.5)
    assert number(r"bankroll of about ([\d,]+), 5% do", text) == pytest.approx(right.bankroll_for_risk, rel=0.05)
    assert "expect to lose 5.3 an hour" in text
    assert sum(map(int, re.search(r"Ahead: (\d+) · Behind: (\d+) · Broke: (\d+)", text).groups())) == 100
    assert [each.filename for each in answer.attachments] == ["trips.png"]

    details = private_words(await casino.press(ann, answer, "Details"))
    assert number(r"SCORE: (\d+)", details) == pytest.approx(right.score, rel=0.05)
    assert number(r"N0: ([\d,]+) h", details) == pytest.approx(right.n0 / 100, rel=0.05)
    assert [int(bet) for bet in re.findall(r"\d: (\d+)\n", details)] == [10 * units for units in right.bets.values()]
    again = await casino.press(ann, answer, "Change game")
    assert chosen(again) == ["casino", "85", "16", "10000"] and not again.attachments


async def test_it_leaves_the_open_exercise_and_its_rules_alone(casino):
    drill = await casino.slash(casino.ann, "count", step=2, table="european")
    panel = await casino.slash(casino.ann, "count", step=7)
    assert chosen(panel)[0] == "european"
    assert chosen(await casino.choose(casino.ann, panel, "rules", "single-deck"))[:2] == ["single-deck", "50"]
    assert "have not saved a table" in words(await casino.choose(casino.ann, panel, "rules", "mine"))
    answer = next(each for each in buttons(drill).values() if each.startswith("count:say"))
    assert re.search("[✅❌]", words(await casino.send_id(casino.ann, drill, answer)))
    assert "True count" in words(await casino.slash(casino.ann, "count"))
    assert chosen(await casino.slash(casino.ann, "count", step=7))[0] == "european"


async def test_a_newcomer_can_start_there_and_a_plan_that_no_menu_offers_is_refused(casino):
    panel = await casino.slash(casino.ann, "count", step=7, table="single-deck")
    assert chosen(panel)[:2] == ["single-deck", "50"]
    for forged in ("countworth:classic:75:999:5000", "countdetails:classic:5:8:5000", "countplan:classic:75:8:5000:x"):
        assert "I don't know that" in words(await casino.send_id(casino.ann, panel, forged))
    assert "Running count" in words(await casino.press(casino.ann, panel, "Steps"))
    assert chosen(await casino.slash(casino.ann, "count", step=7))[0] == "classic"


async def test_a_simulation_holds_up_no_other_work_and_is_run_once(monkeypatch):
    tally, started, release = worth.simulate(CLASSIC, 75, 1_000), [], Event()

    def slowly(*game):
        started.append(game)
        assert release.wait(60)
        return tally

    monkeypatch.setattr(worth, "simulate", slowly)
    worth._tallies[CLASSIC, 75] = tally
    with closing(Workers()) as workers:
        waiting = asyncio.gather(*[worth.work_out(workers, player, Plan(CASINO)) for player in (1, 2)])
        await worth.work_out(workers, 3, Plan(CLASSIC, spread=12))
        for worker in (workers.quick, workers.slow, workers.counting, workers.grading, workers.pictures):
            await worker.run(1, int)
        assert not waiting.done()
        release.set()
        await waiting
    assert len(started) == 1


def outlook_with(edge, rules=CLASSIC, bankroll=1_000):
    """Return the outlook of even-money bets with this edge for the player."""
    tally = np.zeros((len(COUNTS), len(NETS)), np.int32)
    tally[COUNTS.index(0), [NETS.index(-10), NETS.index(10)]] = 10**7 * (1 - edge), 10**7 * (1 + edge)
    return worth.outlook_of(Plan(rules, spread=2, bankroll=bankroll), tally)


@pytest.mark.parametrize(
    ("edge", "says"),
    [
        (-0.02, r"loses about \*\*20 an hour.*\*\*98%\*\* of them are behind.*it is >99%.*lose the whole bankroll\."),
        (0.0005, r"\*\*No.\*\*.*next to nothing.*no bankroll is safe"),
        (0.003, r"^#.*\n.*\n\*\*Not with this bankroll.*\*\*55%\*\* go broke"),
        (0.05, r"wins about \*\*50 an hour.*±100.*\*\*<1%\*\* go broke. With a bankroll of about 300"),
    ],
)
def test_the_verdict_is_frank(edge, says):
    outlook = outlook_with(edge)
    assert re.search(says, text_of(outlook_screen(ENGLISH, outlook, worth.trips_of(outlook, 1))), re.S)
    assert ("N0" in text_of(details_screen(ENGLISH, outlook))) == (edge > 0.001)


def test_rules_that_favour_any_player_are_not_said_to_lose():
    outlook = outlook_with(0.01, replace(CLASSIC, decks=1))
    assert "the best play does not lose" in text_of(outlook_screen(ENGLISH, outlook, worth.trips_of(outlook, 1)))


def test_the_picture_shows_the_trips_that_the_sentence_counts():
    def colours(outlook):
        screen = outlook_screen(ENGLISH, outlook, worth.trips_of(outlook, 1))
        red, _, blue = np.moveaxis(np.array(Image.open(BytesIO(screen.files[0][1])).convert("RGB"), int), 2, 0)
        return re.search(r"hours\n(Ahead.*)", text_of(screen))[1], (blue - red > 60).any(), (red - blue > 60).any()

    assert colours(outlook_with(0.08)) == ("Ahead: 100 · Behind: 0 · Broke: 0", True, False)
    assert colours(outlook_with(-0.08)) == ("Ahead: 0 · Behind: 0 · Broke: 100", False, True)


def test_loading_the_feature_takes_none_of_the_simulators_memory():
    loaded = (
        "import sys, cogs.counting.cog, blackjack.simulation.hands as hands;"
        "print('joblib' in sys.modules, 'numpy.random' in sys.modules, hands.after_move.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", loaded], text=True).split() == ["False", "False", "0"]
