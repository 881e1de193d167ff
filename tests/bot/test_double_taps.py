"""When a button is taken to have appeared, where an edit is slow or a timestamp misleads."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from discord.utils import time_snowflake

from bot.double_taps import DoubleTaps
from bot.ui.kit import button, row, screen

START, SCREEN = 1_800_000_000, screen(row(button("Yes", "erase:1")))


def at(seconds):
    return datetime.fromtimestamp(START + seconds, UTC)


@pytest.mark.parametrize(
    ("clock_lead", "answered", "edited", "pressed", "acts"),
    [
        (0, 0.1, None, 0.7, False),
        (0, 0.1, None, 0.9, True),
        (0, None, None, 1, False),  # Discord has not answered the edit yet
        (0, None, None, 2.5, True),
        (0, None, 0.1, 0.9, True),
        (0, None, 4, 4.3, False),  # it was slow to apply it
        (0, 0.1, -60, 0.4, False),  # the stamp is an earlier edit's
        (3_600, 0.1, None, 5, True),  # the host's clock was stepped
        (3_600, 0.1, 0.1, 0.4, False),
        (3_600, 0.1, 0.1, 0.9, True),
    ],
)
def test_a_press_acts_once_its_button_can_have_been_read(clock_lead, answered, edited, pressed, acts):
    clock, message_id = SimpleNamespace(set_back=0, now=lambda: START + clock_lead), time_snowflake(at(-600))
    guard = DoubleTaps(clock, enabled=True)
    guard.edit_started(message_id, SCREEN)
    if answered:
        clock.now = lambda: START + clock_lead + answered
        guard.edit_ended(message_id, landed=True)
    parts = [SimpleNamespace(to_dict=SCREEN.components[0].copy)]
    message = SimpleNamespace(id=message_id, edited_at=edited and at(edited), components=parts)
    press = SimpleNamespace(
        id=time_snowflake(at(pressed)), message=message, custom_id="erase:1", user=SimpleNamespace(id=1)
    )
    assert guard.admits(press, guarded=True) == acts
