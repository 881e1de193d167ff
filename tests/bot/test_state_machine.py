"""Solo play, tables, timeouts, resets and deletions in any order, with the audit as the invariant."""

import asyncio
from contextlib import AsyncExitStack, suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from blackjack.bets import BadBet
from blackjack.round import IllegalMove
from blackjack.rules import TABLES, Move
from blackjack.shoe import StackedShoe
from bot.services import privacy, solo, table_bets, tables, wallet
from bot.services.play import Visitor, button_step
from bot.services.refusals import Refusal
from bot.services.table_bets import Betting
from bot.ui.hands import TEXT_FACES
from bot.ui.table import table_screen
from db import players, schema
from db.connection import open_database
from tests.support import Clock, assert_audit_clean, assert_within_limits

PLAYERS = (1, 2, 3, 2**64 - 1)
who, channels, table_names = st.sampled_from(PLAYERS), st.sampled_from((10, 11)), st.sampled_from(list(TABLES))


def test_any_mix_of_play_keeps_the_audit_clean(database_url, monkeypatch, seeded_chance):
    shuffler, seen = seeded_chance, set()
    rich_in_pairs = ["As", "As", "8h", "8d", "8c", "Ts", "3h"]
    monkeypatch.setattr(
        "db.rounds.ShuffledShoe", lambda seed, *_: StackedShoe(Random(seed).choices(rich_in_pairs, k=200))
    )

    async def empty(tx):
        for table in schema.TABLES:
            await tx.run(f"DELETE FROM {table}")

    def write(work, *args):
        with suppress(Refusal, BadBet, IllegalMove):
            return runner.run(database.write(work, *args))

    class Casino(RuleBasedStateMachine):
        @initialize(seed=st.integers(0, 2**32))
        def open_up(self, seed):
            shuffler.seed(seed)
            write(empty)
            self.sit_down(PLAYERS[2:], 11, "casino", play_on=True)  # hypothesis leaves whole rules out of a run

        def table(self, channel, player=1, name="casino"):
            table_id, _ = write(tables.open_table, player, 7, channel, tables.Choices(name, seats=3))
            return write(tables.state, table_id)

        @rule(player=who, bet=st.sampled_from(["15", "half", "all"]), name=table_names, turns=st.integers(0, 6))
        def play_solo(self, player, bet, name, turns):
            state = write(solo.deal, Visitor(player, 7), bet, name)
            for _ in range(turns):
                if state and (legal := state.view.legal()):
                    state = write(solo.move, player, state.round_id, state.view.step, shuffler.choice(legal))

        @rule(
            seated=st.permutations(PLAYERS).flatmap(lambda order: st.sampled_from([order[:1], order[:2], order])),
            channel=channels,
            name=table_names,
            play_on=st.booleans(),  # or few runs would get past the betting
        )
        def sit_down(self, seated, channel, name, play_on):
            state = self.table(channel, seated[0], name)
            for player in seated:
                write(table_bets.press, player, state.table_id, state.cycle, Betting.CHIP, 250)
                write(table_bets.press, player, state.table_id, state.cycle, Betting.PLACE)
            if play_on:
                self.take_turns(channel, shuffler.randint(4, 12))

        @rule(player=who, channel=channels, action=st.sampled_from(Betting))
        def press_any_betting_button(self, player, channel, action):
            state = self.table(channel)
            write(table_bets.press, player, state.table_id, state.cycle, action, 100)

        @rule(channel=channels, turns=st.integers(1, 8))
        def take_turns(self, channel, turns):
            for _ in range(turns):
                state = self.table(channel)
                if not state.round or state.round.view.finished:
                    write(table_bets.press, state.opener_id, state.table_id, state.cycle, Betting.DEAL)
                assert_within_limits(table_screen(state, TEXT_FACES).components)
                if (shared := state.round) and (legal := shared.view.legal()):
                    [move] = shuffler.choices(legal, [4 if each is Move.SPLIT else 1 for each in legal])
                    mover = shared.player_ids[shared.view.turn]
                    write(tables.move, mover, state.table_id, shared.round_id, button_step(shared.view), move)
                    seen.add(move)

        @rule(seconds=st.sampled_from([20, 30, 300]))
        def wait(self, seconds):
            clock.now += seconds
            for table_id, _ in write(tables.due):
                assert write(tables.expire, table_id)

        @rule(player=who, work=st.sampled_from([wallet.reset, privacy.erase]))
        def start_over(self, player, work):
            write(work, player, write(players.find, player).era)

        @invariant()
        def audit_is_clean(self):
            runner.run(assert_audit_clean(database))

    clock, stack = Clock(), AsyncExitStack()
    with asyncio.Runner() as runner:
        database = runner.run(stack.enter_async_context(open_database(database_url, clock=clock)))
        try:
            run_state_machine_as_test(Casino, settings=settings(max_examples=40, stateful_step_count=30))
        finally:
            runner.run(stack.aclose())
    assert {Move.SPLIT, Move.DOUBLE, Move.INSURE} <= seen
