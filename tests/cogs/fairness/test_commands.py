"""/fair: a player can check the shuffle of a real round."""

import json
import re
import subprocess
import sys
from pathlib import Path

from blackjack.record import play_record
from db import rounds
from tests.cogs.fairness.playing import PHRASE, finish
from tests.e2e.casino import private_words, words


async def test_the_documented_check_confirms_a_real_round(casino):
    ann = casino.ann
    promise = await casino.slash(ann, "fair", phrase=f" {PHRASE} ")
    assert r"\`\`\` \*\*\@everyone\*\* \<\@1\>" in private_words(promise)
    promised = re.search("[0-9a-f]{64}", words(promise))[0]
    await finish(casino, ann, await casino.slash(ann, "deal", bet="10"))
    proof = (await casino.slash(ann, "fair")).components[0]["components"][1]["content"]
    record = re.search(r"```json\n([^`]*)\n```", proof)[1]
    assert json.loads(record)["phrase"] == PHRASE
    page = (Path(__file__).parents[3] / "docs/fairness.md").read_text("utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    assert len(script.splitlines()) <= 12
    printed = subprocess.run(  # noqa: ASYNC221
        [sys.executable, "-I", "-c", script], input=record, text=True, capture_output=True, check=True
    ).stdout.split()
    view = (await casino.database.read(rounds.find, 1)).as_it_stands().view
    hand = view.seats[0].hands[0].cards
    dealt = [hand[0], view.dealer[0], hand[1], *view.dealer[1:]]
    assert printed[: len(dealt) + 1] == [promised, *dealt]
    assert play_record(record).view == view


async def test_the_attached_script_confirms_the_hash_and_the_cards(casino):
    promised = re.search("[0-9a-f]{64}", words(await casino.slash(casino.ann, "fair", phrase=PHRASE + '"{}\\')))[0]
    await finish(casino, casino.ann, await casino.slash(casino.ann, "deal", bet="10"))
    shown = await casino.slash(casino.ann, "fair")
    script = await shown.attachments[0].read()
    printed = subprocess.check_output([sys.executable, "-I", "-"], input=script).decode()  # noqa: ASYNC221
    assert printed.splitlines() == [f"Hash: {promised}", "Dealt: " + re.search("order:\n`(.*)`", words(shown))[1]]


async def test_a_wrong_round_does_not_cost_the_phrase(casino):
    await casino.deal("T T 8 9", who=casino.bob)
    for round_id, cause in ((999_999, "not stored"), (1, "no seat")):
        shown = private_words(await casino.slash(casino.ann, "fair", phrase=cause, round=round_id))
        assert re.search(f"Phrase saved.*\n.*{cause}", shown)
        assert (await casino.player(casino.ann)).phrase == cause


async def test_a_phrase_is_one_line_of_64_characters_and_can_be_cleared(casino):
    ann = casino.ann
    shown = await casino.slash(ann, "fair", phrase="x" * 64)
    for bad in ("x" * 65, "two\nlines", "nul\0"):
        assert "up to 64" in private_words(await casino.slash(ann, "fair", phrase=bad))
    assert (await casino.player(ann)).phrase == "x" * 64
    assert "no phrase" in words(await casino.press(ann, shown, "Clear phrase"))


async def test_a_review_leads_to_that_rounds_seed(casino):
    review = await casino.press(casino.ann, await casino.deal("T T 8 9", "Stand"), "Review")
    await casino.deal("A T K 9")
    assert "Round 1\nDealer [Ts] [9s]\nYou [Ts] [8s]\nDealt in this order:\n`Ts Ts 8s 9s`" in words(
        await casino.press(casino.ann, review, "Check shuffle")
    )
    assert "no seat" in words(await casino.slash(casino.bob, "fair", round=1))
