"""When a button is taken to have appeared, where an edit is slow or a timestamp misleads."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from discord.utils import time_snowflake

from bot.chat.discord_clock import DiscordClock, stamp_of
from bot.chat.double_taps import DoubleTaps
from bot.chat.interaction import Pressed
from bot.ui.components import button, row, screen

START, MESSAGE_ID = 1_800_000_000, 10**18
ASKING, CONFIRMING = screen(row(button("Delete", "askerase"))), screen(row(button("Yes", "erase:1")))


def at(seconds):
    return datetime.fromtimestamp(START + seconds, UTC)


def press(seconds, shown, edited=None):
    message = Pressed(
        MESSAGE_ID, {"components": shown.components, "edited_timestamp": edited and at(edited).isoformat()}
    )
    [control] = shown.components[0]["components"][0]["components"]
    return SimpleNamespace(id=time_snowflake(at(seconds)), pressed=message, custom_id=control["custom_id"], player_id=1)


def admits(guard, interaction, *, guarded):
    guard._clock.arrived(stamp_of(interaction.id))
    return guard.admits(interaction, guarded=guarded)


@pytest.mark.parametrize("delay", [0, 2.5])
@pytest.mark.parametrize(
    ("answered", "edited", "pressed", "acts"),
    [
        (0.1, None, 0.7, False),
        (0.1, None, 0.9, True),
        (None, None, 1, False),  # Discord has not answered the edit yet
        (None, None, 2.5, True),
        (None, 0.1, 0.9, True),
        (None, 4, 4.3, False),  # it was slow to apply it
        (0.1, -60, 0.4, False),  # the stamp is an earlier edit's
        (0.1, 5, 5.1, True),  # or a later one's, which kept the button
    ],
)
def test_a_press_acts_once_its_button_can_have_been_read(monkeypatch, clock, delay, answered, edited, pressed, acts):
    for module in ("double_taps", "discord_clock"):
        monkeypatch.setattr(f"bot.chat.{module}.time", SimpleNamespace(monotonic=clock))
    guard, clock.now = DoubleTaps(DiscordClock(), enabled=True), 0
    assert admits(guard, press(0, ASKING), guarded=False)
    guard.edit_started(MESSAGE_ID, CONFIRMING)
    if answered:
        clock.now = answered
        guard.edit_ended(MESSAGE_ID, landed=True)
    clock.now = pressed + delay
    assert admits(guard, press(pressed, CONFIRMING, edited), guarded=True) == acts


def test_a_press_that_crosses_two_edits_is_judged_by_its_own_screen():
    guard = DoubleTaps(DiscordClock(), enabled=True)
    admits(guard, press(0, ASKING), guarded=False)
    for _ in range(2):
        guard.edit_started(MESSAGE_ID, CONFIRMING)
    assert admits(guard, press(5, ASKING, edited=4.9), guarded=True)


def test_a_button_whose_edit_was_overwritten_is_new_when_it_comes_again(monkeypatch, clock):
    for module in ("double_taps", "discord_clock"):
        monkeypatch.setattr(f"bot.chat.{module}.time", SimpleNamespace(monotonic=clock))
    guard = DoubleTaps(DiscordClock(), enabled=True)
    for clock.now in (0, 60):
        assert admits(guard, press(clock.now, ASKING), guarded=False)
        guard.edit_started(MESSAGE_ID, CONFIRMING)
        guard.edit_ended(MESSAGE_ID, landed=True)
    assert not admits(guard, press(60.4, CONFIRMING), guarded=True)


@pytest.mark.parametrize(("newer", "acts"), [([CONFIRMING], True), ([ASKING, CONFIRMING], False)])
def test_an_overtaken_edit_shows_the_buttons_that_every_newer_one_keeps(monkeypatch, clock, newer, acts):
    for module in ("double_taps", "discord_clock"):
        monkeypatch.setattr(f"bot.chat.{module}.time", SimpleNamespace(monotonic=clock))
    guard, clock.now = DoubleTaps(DiscordClock(), enabled=True), 0
    admits(guard, press(0, ASKING), guarded=False)
    guard.edit_started(MESSAGE_ID, CONFIRMING)
    clock.now = 0.5
    for each in newer:
        guard.edit_started(MESSAGE_ID, each)
    guard.overtaken_edit_landed(MESSAGE_ID, CONFIRMING, sent=0)
    clock.now = 2
    guard.edit_ended(MESSAGE_ID, landed=True)
    assert admits(guard, press(2, CONFIRMING), guarded=True) == acts
