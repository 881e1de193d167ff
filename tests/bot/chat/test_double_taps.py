"""When a button is taken to have appeared, where an edit is slow or a timestamp misleads."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from discord.utils import time_snowflake

from bot.chat.double_taps import DoubleTaps
from bot.ui.components import button, row, screen

START, MESSAGE_ID = 1_800_000_000, 10**18
ASKING, CONFIRMING = screen(row(button("Delete", "askerase"))), screen(row(button("Yes", "erase:1")))


def at(seconds):
    return datetime.fromtimestamp(START + seconds, UTC)


def press(seconds, shown, edited=None):
    parts = [SimpleNamespace(to_dict=shown.components[0].copy)]
    message = SimpleNamespace(id=MESSAGE_ID, edited_at=edited and at(edited), components=parts)
    [control] = shown.components[0]["components"][0]["components"]
    user = SimpleNamespace(id=1)
    return SimpleNamespace(id=time_snowflake(at(seconds)), message=message, custom_id=control["custom_id"], user=user)


def admits(guard, interaction, *, guarded):
    guard.arrived(interaction.id)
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
    monkeypatch.setattr("bot.chat.double_taps.time", SimpleNamespace(monotonic=clock))
    guard, clock.now = DoubleTaps(enabled=True), 0
    assert admits(guard, press(0, ASKING), guarded=False)
    guard.edit_started(MESSAGE_ID, CONFIRMING)
    if answered:
        clock.now = answered
        guard.edit_ended(MESSAGE_ID, landed=True)
    clock.now = pressed + delay
    assert admits(guard, press(pressed, CONFIRMING, edited), guarded=True) == acts


def test_a_press_that_crosses_two_edits_is_judged_by_its_own_screen():
    guard = DoubleTaps(enabled=True)
    admits(guard, press(0, ASKING), guarded=False)
    for _ in range(2):
        guard.edit_started(MESSAGE_ID, CONFIRMING)
    assert admits(guard, press(5, ASKING, edited=4.9), guarded=True)


def test_a_button_whose_edit_was_overwritten_is_new_when_it_comes_again(monkeypatch, clock):
    monkeypatch.setattr("bot.chat.double_taps.time", SimpleNamespace(monotonic=clock))
    guard = DoubleTaps(enabled=True)
    for clock.now in (0, 60):
        assert admits(guard, press(clock.now, ASKING), guarded=False)
        guard.edit_started(MESSAGE_ID, CONFIRMING)
        guard.edit_ended(MESSAGE_ID, landed=True)
    assert not admits(guard, press(60.4, CONFIRMING), guarded=True)
