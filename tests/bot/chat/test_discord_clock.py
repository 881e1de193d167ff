import pytest

from bot.chat.discord_clock import DiscordClock, clock
from bot.ui.components import literal, relative_time, screen, text


@pytest.mark.parametrize(("lead", "shown"), [(60, 1_060), (-60, 940), (-1, 1_000)])
def test_countdowns_follow_discords_clock_and_a_players_text_stays(lead, shown):
    def saying(when):
        typed = relative_time(1_000)
        return screen(text(f"```py\n{typed}\n```", literal(typed), relative_time(when)))

    discords = DiscordClock()
    discords.set(clock() + lead)
    assert discords.corrected(saying(1_000)) == saying(shown)


def test_a_slow_press_that_was_still_in_time_does_not_make_a_late_one_seem_fresh():
    clock = DiscordClock()
    clock.set(1_000)
    clock.accepted(997.3, clock.age(997.3))
    assert clock.age(995.5) > 4
    clock.accepted(940, clock.age(940))  # so it was our own clock that was wrong
    assert clock.age(940) < 2
