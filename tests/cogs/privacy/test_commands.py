"""/privacy: the export holds nothing secret, and a deletion leaves nothing."""

import json

import pytest

from blackjack.record import play_record, unknown_keys
from blackjack.shoe import StackedShoe
from bot.play.exercises import MISSED_PUZZLES
from bot.ui.hands import MOVE_LABELS
from db import rounds
from tests.cogs.fairness.playing import everything, finish
from tests.e2e.casino import button, buttons, words
from tools.chaos.leaks import holds_seed
from tools.chaos.mended import PLANTED


async def play_a_bit_of_everything(casino):
    ann, bob = casino.ann, casino.bob
    await casino.slash(ann, "fair", phrase="my secret phrase")
    picker = await casino.slash(ann, "deal")
    await finish(casino, ann, await casino.press(ann, picker, "Place Bet"))
    table = await casino.slash(ann, "table", seats=2)
    for who in (ann, bob):
        await casino.press(who, table, "100", "Place Bet")
    await casino.env.advance_time(95)
    drill = await casino.slash(ann, "train", topic="pairs")  # a pair always has a move bad enough to be stored
    values = (await casino.asked(ann)).solve().odds.ev
    await casino.press(ann, drill, MOVE_LABELS[min(values, key=values.get)])
    assert await casino.database.read(MISSED_PUZZLES.count, ann.id)
    daily = await casino.slash(ann, "daily")
    await casino.press(ann, daily, *["Hit"] * 10)
    return table


async def exported(casino, who):
    message = await casino.press(who, await casino.slash(who, "privacy"), "Send my data")
    assert message.ephemeral
    return message, {file.filename: (await file.read()).decode() for file in message.attachments}


async def test_the_export_replays_and_holds_no_other_players_data(casino):
    await play_a_bit_of_everything(casino)
    _, files = await exported(casino, casino.bob)
    assert not any(private in "".join(files.values()) for private in ("my secret phrase", str(casino.ann.id)))
    await casino.deal("T T 8 9")
    _, files = await exported(casino, casino.ann)
    player = await casino.player(casino.ann)
    views = [play_record(line).view for line in files["rounds.jsonl"].splitlines()]
    assert [len(view.seats) for view in views] == [1, 2]
    assert not any(map(unknown_keys, files["rounds.jsonl"].splitlines()))
    assert views[1].seats[1].balance <= 1500
    assert sum(view.outcome(view.seats[0]).net for view in views) == player.tally.net
    assert json.loads(files["account.json"])["balance"] == player.balance


async def attached_files(casino, who):
    """Every file that /privacy and /fair give them."""
    messages = (await exported(casino, who))[0], await casino.slash(who, "fair")
    return {file.filename: await file.read() for message in messages for file in message.attachments}


async def deal_solo(casino):
    await casino.slash(casino.ann, "deal", bet="10")


async def deal_at_a_table(casino):
    table = await casino.slash(casino.ann, "table", seats=2)
    for label in ("100", "Place Bet"):
        for who in (casino.ann, casino.bob):
            await casino.press(who, table, label)


async def deal_in_a_tournament(casino):
    picker = await casino.press(casino.ann, await casino.slash(casino.ann, "tournament", hands=8), "Play")
    await casino.press(casino.ann, picker, "Place Bet")


async def leaks(casino, monkeypatch, deal):
    """The secrets of an open round that its player's files give away. A hole card does if another changes them."""
    await casino.deal("A T K 9")  # so that there is a finished round to export and to prove
    casino.stack("2 3 4 5 6 7 8 9 T T")
    await deal(casino)
    stored = await casino.database.read(rounds.find, 2)
    assert not stored.finished
    files = await attached_files(casino, casino.ann)
    assert set(files) == {"account.json", "rounds.jsonl", "check.py"}
    seeds = stored.seed, (await casino.player(casino.ann)).next_seed
    found = {"seed" for seed in seeds for file in files.values() if holds_seed(file, seed)}

    shoe_of = rounds.ShuffledShoe
    other = StackedShoe([*stored.as_it_stands().cards_dealt()[:-1], *["Kd"] * 9])
    monkeypatch.setattr(rounds, "ShuffledShoe", lambda seed, *rest: other if seed == seeds[0] else shoe_of(seed, *rest))
    assert stored.as_it_stands().hole == "Kd"
    return found if await attached_files(casino, casino.ann) == files else found | {"hole card"}


@pytest.mark.parametrize("deal", [deal_solo, deal_at_a_table, deal_in_a_tournament])
async def test_no_file_gives_away_a_hole_card_or_a_seed_in_use(casino, monkeypatch, deal):
    assert await leaks(casino, monkeypatch, deal) == set()


@pytest.mark.parametrize(("fault", "secret"), [("hole-card-exported", "hole card"), ("seed-exported", "seed")])
async def test_a_file_that_did_would_be_noticed(casino, monkeypatch, fault, secret):
    with PLANTED[fault].put_back():
        assert await leaks(casino, monkeypatch, deal_solo) == {secret}


async def test_a_long_export_comes_in_parts(casino, monkeypatch):
    monkeypatch.setattr("cogs.privacy.service.PART_BYTES", 700)
    for _ in range(3):
        await casino.deal("A T K 9")
    first, files = await exported(casino, casino.ann)
    second = await casino.press(casino.ann, first, "Next part")
    lines = (files["rounds.jsonl"] + (await second.attachments[1].read()).decode()).splitlines()
    assert ([json.loads(line)["round"] for line in lines], buttons(second)) == ([1, 2, 3], {})


async def test_deletion_leaves_no_trace_and_others_rounds_whole(casino, tmp_path):
    ann = casino.ann
    table = await play_a_bit_of_everything(casino)
    question = await casino.press(ann, await casino.slash(ann, "privacy"), "Delete my data")
    open_round = await casino.deal("T T 8 9")
    assert "round in play" in words(await casino.press(ann, question, "Yes"))
    await casino.press(ann, open_round, "Stand")
    confirm = button(question, "Yes")
    assert "is deleted" in words(await casino.press(ann, question, "Yes"))
    assert not any(b"my secret phrase" in file.read_bytes() for file in tmp_path.glob("blackjack.db*"))
    await casino.env.advance_time(2)

    for name in ("balance", "stats", "history", "deal"):
        await casino.slash(ann, name)
    assert "Nothing is stored" in words((await exported(casino, ann))[0])
    stored = await casino.database.read(everything)
    assert [str(ann.id) in stored, "my secret phrase" in stored, str(casino.bob.id) in stored] == [False, False, True]
    assert "A former player" in words(await casino.press(casino.bob, table, "10"))
    assert "Round 2" in words(await casino.slash(casino.bob, "history"))
    await casino.deal("A T K 9")
    assert "used up" in words(await casino.send_id(ann, question, confirm))
    assert await casino.chips(ann) == 1150


async def test_no_old_button_brings_a_deleted_player_back(casino):
    ann = casino.ann
    result = await casino.deal("T T 8 9", "Stand", bet="500")
    messages = [await casino.press(ann, result, "Review"), await casino.slash(ann, "fair", phrase="x")]
    await casino.deal("T T 8 9", "Stand", bet="all")
    for name in ("train", "daily", "balance", "history", "reset chips", "privacy"):
        messages.append(await casino.slash(ann, name))
    old = [(message, custom_id) for message in messages for custom_id in buttons(message).values()]
    day = int(casino.env.now().timestamp() // 86_400)
    others = ("askreset:0", "reset:0", "startdaily", f"share:{day}", f"daily:{day - 5}:3:hit", f"refill:{ann.id}:2")
    old += [(result, custom_id) for custom_id in others]
    await casino.press(ann, await casino.slash(ann, "privacy"), "Delete my data", "Yes")
    for message, custom_id in old:
        await casino.send_id(ann, message, custom_id)
        assert str(ann.id) not in await casino.database.read(everything), custom_id
