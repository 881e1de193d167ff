"""What earns each badge, and that it is announced once, on both databases."""

import pytest

from blackjack.round import Wager
from blackjack.rules import CLASSIC, Move
from bot.host.audit import audit
from bot.language import ENGLISH
from bot.play import badges, skill
from bot.play.invoker import Invoker
from bot.ui.badges import announcement, badge_emoji, how_to_earn
from cogs.privacy.service import export
from cogs.solo import service as solo
from cogs.tournaments.service import managing
from cogs.wallet import service as wallet
from db import players, rounds
from db.badges import FOR_TITLES, NONE, Badge
from db.looks import Back, Felt
from tests.cogs.daily.playing import play_daily
from tests.cogs.tournaments.hall import LOSE, MANAGER, SLIP, WIN
from tests.cogs.tournaments.test_fair_titles import compete, result, titles_of
from tests.support import assert_audit_clean, dealt, erase

PUSH = "T T 8 8"
# A shoe and moves that earn it, and a near miss. A shoe is the first card, the upcard, the second, the hole, and draws.
HANDS = {
    Badge.FIRST_WIN: ((WIN, "stand"), (PUSH, "stand")),
    Badge.FIRST_BLACKJACK: (("Ah 9 K 9", ""), ("T 9 T 9 A A", "split")),
    Badge.WON_DOUBLE: (("6 9 5 9 9", "double"), ("6 9 5 9 7", "double")),
    Badge.WON_SPLIT: (("9 9 9 9 T T", "split stand stand"), ("9 9 9 9 T 8", "split stand stand")),
    Badge.THREE_SEVENS: (("7 9 7 9 7", "hit"), ("7 9 7 9 6", "hit stand")),
    Badge.SIX_SEVEN_EIGHT: (("8 9 6 9 7", "hit"), ("8 9 6 9 8", "hit")),
    Badge.FIVE_CARDS: (("2 9 3 9 4 5 6", "hit hit hit stand"), ("2 9 3 9 4 5 4", "hit hit hit stand")),
    Badge.SIX_CARDS: (("2 9 3 9 2 3 2 3", "hit hit hit hit stand"), ("2 9 3 9 2 3 2 T", "hit hit hit hit")),
    Badge.SUITED_BLACKJACK: (("Ah 9 Kh 9", ""), ("Ah 9 Kd 9", "")),
    Badge.ACE_AND_JACK_OF_SPADES: (("Js 9 As 9", ""), ("Jc 9 As 9", "")),
    Badge.BOTH_BLACKJACK: (("A T K A", ""), ("K T K A", "")),
    Badge.CLEAN_SWEEP: (
        ("9 9 9 9 9 T T T", "split split stand stand stand"),
        ("9 9 9 9 9 T T 9", "split split stand stand stand"),
    ),
    Badge.TWIN_21: (("T 9 T 9 A A", "split"), ("T 9 T 9 A 9", "split stand")),
    Badge.LONG_DEALER_BUST: (("T 2 T 3 2 4 5 T", "stand"), ("T 2 T 3 2 4 5 5", "stand")),
}


def earned_by(shoe, moves, bet):
    now = dealt(CLASSIC, shoe, Wager(bet, 10 * bet))
    for move in moves.split():
        now = now.play(Move(move))
    return Badge(badges.for_cards(now.view.outcome(now.view.seats[0]), bet, now.view.dealer, company=False))


async def play(database, shoes, *stacked, player=1):
    """Stand once on each shoe, and return what each result announces."""
    announced = []
    for shoe in stacked:
        shoes.stack(shoe)
        state = await database.write(solo.deal, Invoker(player, 9), "10")
        if not state.view.finished:
            await database.write(solo.move, player, state.round_id, 0, Move.STAND)
        announced.append((await database.read(rounds.find, state.round_id)).seats[0].badges)
    return announced


async def held(database, player=1):
    return Badge((await database.read(players.find, player)).badges)


async def reset(database, player=1):
    await database.write(wallet.reset, player, (await database.write(wallet.ask_reset, player))[0])


@pytest.mark.parametrize("badge", HANDS, ids=lambda badge: badge.name)
def test_a_hand_earns_its_badge_at_any_bet_and_a_near_miss_does_not(badge):
    hit, miss = [{earned_by(*hand, bet) for bet in (CLASSIC.min_bet, CLASSIC.max_bet)} for hand in HANDS[badge]]
    assert ([badge in each for each in hit], [badge in each for each in miss]) == ([True], [False])


async def test_each_streak_is_announced_once_and_a_push_keeps_it(database, shoes):
    announced = await play(database, shoes, WIN, WIN, LOSE, WIN, WIN, PUSH, *[WIN] * 8, LOSE, *[WIN] * 3)
    assert {index: new for index, new in enumerate(announced) if new} == {
        0: Badge.FIRST_WIN,
        6: Badge.STREAK_3,
        8: Badge.STREAK_5,
        10: Badge.STREAK_7,
        13: Badge.STREAK_10,
    }
    await assert_audit_clean(database)


@pytest.mark.parametrize(("badge", "count"), badges.BEST_RUNS.items())
def test_a_run_of_best_moves_starts_after_the_last_error(badge, count):
    for run, earned in ((count, True), (count - 1, False)):
        losses = [0.0] * 100 + [0.0011] + [0.001] * run
        assert (badge in badges.reached(badges.BEST_RUNS, badges.best_run(losses))) is earned


async def test_dailies_announce_each_badge_once(database, clock):
    announced = []
    for wrong in (1, 0, 0, 0, 0, 0, 0, 0):
        announced.append((await play_daily(database, clock, wrong=wrong)).badges)
        assert not (await play_daily(database, clock)).badges
        clock.now += 86_400
    first = [Badge.FIRST_DAILY, Badge.PERFECT_DAILY, Badge.DAILY_STREAK_3]
    assert announced == [*first, NONE, NONE, NONE, Badge.DAILY_STREAK_7, NONE]


async def test_titles_announce_their_badges_once_and_a_void_takes_back_only_what_is_undeserved(hall):
    await compete(hall, MANAGER, 1, 2, 3)
    await titles_of(hall, 1)
    first = hall.id
    assert (await result(hall)).count("New badge") == 3
    assert [await held(hall.database, player) & FOR_TITLES for player in (1, 2)] == [FOR_TITLES, NONE]
    await hall.open()
    await hall.play(1, *[SLIP] * 4, "6 6 5 T T", chips=10)
    await hall.play(2, *[LOSE] * 5)
    await hall.play(3, *[SLIP] * 5)
    await titles_of(hall, 1)
    assert [line for line in (await result(hall)).splitlines() if "New" in line] == [
        "New badge: **⭐ Class Act** · <@2>"
    ]
    await hall.write(managing.void, MANAGER, first)
    assert await held(hall.database) & FOR_TITLES == Badge.MOST_CHIPS
    await assert_audit_clean(hall.database)
    await hall.write(managing.void, MANAGER, hall.id)
    assert not (await held(hall.database) | await held(hall.database, 2)) & FOR_TITLES


async def test_badges_outlast_a_reset_are_exported_and_go_with_a_deletion(database, shoes):
    await play(database, shoes, "Ah 9 K 9")
    await reset(database)
    assert await play(database, shoes, "Ah 9 K 9") == [NONE]
    assert b'"badges": [\n  "first_win",\n  "first_blackjack"\n ]' in (await export(database, 1)).account
    await erase(database, 1)
    assert await play(database, shoes, WIN) == [Badge.FIRST_WIN]
    assert await held(database) == Badge.FIRST_WIN


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (f"UPDATE players SET badges = badges + {1 << 40}", "they hold a badge that does not exist"),
        ("UPDATE players SET badges = 0", "a result announces a badge that they do not hold"),
        ("UPDATE seats SET badges = 1", "two results announce the same badge"),
        (f"UPDATE players SET badges = badges + {1 << 29}", "they hold a badge for a title that they lack"),
    ],
)
async def test_the_audit_finds_wrong_badges(database, shoes, damage, problem):
    await play(database, shoes, WIN, WIN)
    await database.write(lambda tx: tx.run(damage))
    assert (await audit(database)).problems == [f"player 1: {problem}"]


def test_every_badge_has_its_own_emoji_and_goal_and_every_look_but_the_default_has_a_badge():
    assert len({badge_emoji(badge) for badge in Badge}) == len({how_to_earn(ENGLISH, each) for each in Badge}) == 31
    assert (set(Felt) - set(badges.FELTS), set(Back) - set(badges.BACKS)) == ({Felt.GREEN}, {Back.BLUE})
    assert not any(badge in FOR_TITLES for badge in (*badges.FELTS.values(), *badges.BACKS.values()))


def test_an_announcement_is_one_line_and_another_for_what_it_unlocks():
    assert announcement(ENGLISH, NONE) is None
    assert announcement(ENGLISH, Badge.STREAK_5) == "New badge: **🔥 On Fire** · Win 5 rounds in a row"
    assert announcement(ENGLISH, Badge.FIRST_WIN | Badge.FIRST_BLACKJACK) == (
        "New badges: **🎉 Off the Mark**, **🃏 A Natural**\n-# Unlocked in `/cards`: Blue felt"
    )


@pytest.mark.parametrize(
    ("losses", "score"),
    [([], None), ([0.001] * 200, 100), ([0.0] * 199 + [0.002], 99.9), ([0.0, 0.02], 90), ([0.1], 0), ([1.5], 0)],
)
def test_skill_is_100_for_faultless_play_and_for_nothing_else(losses, score):
    assert skill.score_of(losses) == score
