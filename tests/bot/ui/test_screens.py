"""The fullest screens fit Discord's limits, in every language."""

import json
from dataclasses import replace
from functools import cache

import pytest

from blackjack.payout import settle
from blackjack.round import Wager
from blackjack.rules import CASINO, HIGHEST_LIMIT, Move
from blackjack.seat import Hand, Seat
from blackjack.solver.strategy import chart
from blackjack.view import RoundView
from bot.chat.card_emojis import NAMES
from bot.ui.hands import hand_total
from cogs.coach.screens import chart as coach_chart
from cogs.guide.screens.customise import RulesDraft, customise_screen
from cogs.guide.screens.rules import rules_screen
from cogs.rankings.screens import Change, leaderboard_screen, manage_screen
from cogs.rankings.service import Leaderboard, Page, RankedPlayers
from cogs.settings.screens import limits_form
from cogs.solo.screens import round_screen
from cogs.solo.service import Note, SoloRound
from cogs.tables.screens.table import table_screen
from cogs.tables.service.playing import SharedRound, TableState
from cogs.tournaments.screens.standings import result_screen, standings_screen
from cogs.tournaments.service.overviews import Overview
from cogs.wallet.screens import history_screen
from cogs.wallet.service import History, PastRound
from db.columns import Played
from db.players import MAX_NAME
from db.rounds import StoredSeat
from db.servers import Server
from db.stacks import Holder, Stack, Tier
from db.standings import COUNTED_PLACES, DAILY, NET, PLACES, SKILL, TITLES, WEEK, Ranking, Standing
from db.tables import Bet, Table, TableNotice
from db.titles import Title
from db.tournaments import Ending, Stage, Tournament
from tests.support import assert_within_limits, cards

BIG_ID, RICH = 2**64 - 1, 99_999_999_995
EMOJIS = {card: f"<:{name}:{BIG_ID}>" for card, name in NAMES.items()}
RULES = replace(CASINO, min_bet=HIGHEST_LIMIT // 10, max_bet=HIGHEST_LIMIT)
ODD_RULES = RULES.changed(decks=1, hit_soft_17=True, surrender=True, play_split_aces=True)  # a chart of many exceptions
LONG_DEALER = tuple(cards("A A A A A A 6 A A A A T"))


def wide(seats, hand, finished):
    hands = tuple(Hand(tuple(cards(hand)), 2 * HIGHEST_LIMIT, finished, True) for _ in range(4))
    seat = Seat(HIGHEST_LIMIT, RICH, hands, False, HIGHEST_LIMIT // 2)
    return RoundView(RULES, LONG_DEALER if finished else ("As",), (seat,) * seats, None if finished else 0, False)


@pytest.mark.parametrize("finished", [False, True])
def test_the_widest_solo_round_keeps_its_emojis(say, finished):
    view = wide(1, "A " * 12, finished)  # four such hands take more aces than eight decks hold
    components = round_screen(say, SoloRound(2**62, BIG_ID, view, RICH, True, False, Note.STALE), EMOJIS).components
    assert_within_limits(components)
    assert str(components).count(EMOJIS["As"]) >= 48


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("hand", ["T T", "2 2 2 2 2 2 2 T"])  # the second takes more low cards than the shoe holds
def test_seven_seats_of_four_hands_fit_one_message(say, hand, finished):
    timed_out = StoredSeat(BIG_ID, Wager(HIGHEST_LIMIT, RICH), (Played(Move.STAND, timed_out=True),))
    shared = SharedRound(2**62, wide(7, hand, finished), [timed_out] * 7, True)
    bets = [Bet(BIG_ID, HIGHEST_LIMIT, placed) for placed in [0] * 50 + [1] * 6]
    table = Table(
        **dict.fromkeys(("guild_id", "channel_id", "message_id", "opener_id"), BIG_ID),
        id=2**53,
        playing=not finished,
        first_bet_at=2e9,
        notice=TableNotice.CHANGED_WITH_BETS if finished else TableNotice.CHANGED,
        rules=RULES,
        seats=7,
        turn_seconds=120,
        deadline=2e9,
        next_round=10**6,
        next_seed=b"",
    )
    state = TableState(table, "f" * 64, bets, [BIG_ID] * 7, shared, Server())
    components = table_screen(say, state, EMOJIS).components
    assert_within_limits(components)
    total = hand_total(say, shared.view.seats[0].hands[0])
    assert json.dumps(components, ensure_ascii=False).count(f" **{total}**") >= 28


def test_a_page_of_the_widest_rounds_fits(say):
    view = wide(1, "A " * 20, True)
    past = [
        PastRound(2**62 + n, RULES, True, 2**31, view.dealer, settle(view.seats[0], view.dealer), 9) for n in range(5)
    ]
    assert_within_limits(history_screen(say, History(1, 2, past), EMOJIS).components)


def standings(count, details=(999, 999)):
    """Every character of these names is escaped."""
    return [Standing(BIG_ID - n, "*" * MAX_NAME, (RICH, 9.99), False, COUNTED_PLACES, details) for n in range(count)]


def test_full_rankings_fit(say):
    *top, own = standings(PLACES + 1)
    for boards in ((WEEK,), (NET, SKILL), (TITLES,)):
        full = Leaderboard(Page.ALL_TIME, BIG_ID, dict.fromkeys(boards, Ranking(top, own)), 2**31)
        assert_within_limits(leaderboard_screen(say, full, manager=True).components)
    rows = list(zip([WEEK, NET, SKILL, TITLES, DAILY] * PLACES, standings(5 * PLACES), strict=True))
    assert_within_limits(
        manage_screen(say, RankedPlayers(rows, rows, 99), change=Change(BIG_ID + 1, "*" * MAX_NAME, True)).components
    )


@pytest.mark.parametrize(("draw", "stage"), [(standings_screen, Stage.RUNNING), (result_screen, Stage.OVER)])
def test_a_full_tournament_fits(say, draw, stage):
    *top, own = [each._replace(figures=(Tier.UNFINISHED, RICH)) for each in standings(PLACES + 1, details=(50,))]
    ids = dict.fromkeys(("id", "guild_id", "channel_id", "opener_id", "request_id"), 2**53)
    tournament = Tournament(
        **ids, rules=ODD_RULES, hands=50, seconds=600, weekly=True, stage=stage, ending=Ending.EARLY, starts_at=2e9
    )
    holders = [Holder(each.name, Stack(each.player_id, decisions=99, loss=99)) for each in standings(500)]
    shown = Overview(tournament, 10**6, Ranking(top, own), dict.fromkeys(Title, holders))
    assert_within_limits(draw(say, shown).components)


solved = cache(chart)


@pytest.mark.parametrize("rules", [CASINO, ODD_RULES], ids=["casino", "odd"])
def test_the_wordiest_rules_fit(say, rules, monkeypatch):
    monkeypatch.setattr(coach_chart, "chart", solved)
    monkeypatch.setattr(coach_chart, "wordless_chart_png", lambda _: b"")
    assert_within_limits(coach_chart.chart_screen(say, rules).components)
    assert_within_limits(rules_screen(say, rules, EMOJIS).components)
    assert_within_limits(customise_screen(say, RulesDraft(rules, -1.234, 1.234, ranked=False, manager=True)).components)


def test_the_form_for_limits_fits(say):
    form = limits_form(say, "id", HIGHEST_LIMIT, HIGHEST_LIMIT)
    assert len(form.title) <= 45
    assert [len(field.text) <= 45 and len(field.description) <= 100 for field in form.children] == [True, True]
