"""Tells a press that its player meant from a touch on a button that they had no time to see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

import discord
from cachetools import LRUCache

from bot.discord_clock import DiscordClock, stamp_of
from bot.ui.kit import Action, Screen

READING_SECONDS = 0.7
_REMEMBERED = 2_000  # messages. For any other, the press itself says when its message last changed
_CLOCK_ERROR_SECONDS = 3
_SLOW_EDIT_SECONDS = 1.5  # an edit that has gone unanswered for this long is taken to be on screen


@dataclass(slots=True)
class _Appearance:
    """The times between which a button first appeared."""

    sent_at: float
    shown_by: float = inf  # until its edit is answered

    def when(self, edited_at: float | None, pressed_at: float) -> float:
        """By the best evidence. A pressed message's `edited_at` is kept, as the button was there by then."""
        latest = self.sent_at if self.shown_by == inf else max(self.sent_at, self.shown_by)
        clock_is_wrong = latest > pressed_at + _CLOCK_ERROR_SECONDS
        earliest = -inf if clock_is_wrong else self.sent_at - _CLOCK_ERROR_SECONDS
        if edited_at and edited_at > earliest:  # else it is an older edit's
            self.shown_by = min(self.shown_by, edited_at)
        elif clock_is_wrong:  # which must not lock the button
            return -inf
        return self.sent_at + _SLOW_EDIT_SECONDS if self.shown_by == inf else self.shown_by


def _buttons(components: Iterable[Any]) -> Iterator[tuple[str, int]]:
    """Each button's id, and a number that stays the same for as long as it is the same button to a player."""
    for part in components:
        if part["type"] == discord.ComponentType.button.value and (custom_id := part.get("custom_id")):
            # Each chip changes the amount in Place Bet's id. Only its label tells it from Deal again.
            lasting = custom_id.split(":")[:3] if custom_id.startswith(f"{Action.PLACE}:") else [custom_id]
            yield custom_id, hash((part.get("label"), *lasting))
        elif "components" in part:
            yield from _buttons([*part["components"], part["accessory"]] if "accessory" in part else part["components"])


class DoubleTaps:
    """Knows when each button first appeared, by Discord's clock.

    A message's `edited_timestamp` is not enough. Another player's bet moves it on while the buttons stay, and Discord
    may leave it unset after an edit that changed only components.
    """

    def __init__(self, clock: DiscordClock, *, enabled: bool) -> None:
        self._clock = clock
        self._enabled = enabled
        self._appeared = LRUCache[int, dict[int, _Appearance]](_REMEMBERED)  # by message and button
        self._replaced = LRUCache[int, dict[int, _Appearance]](_REMEMBERED)  # the same, before the latest edit
        self._last_acts = LRUCache[tuple[int, int], tuple[str, float]](_REMEMBERED)  # by message and player

    def _now(self) -> float | None:
        """Times are kept as if the clock had never been set back, so that they stay in step with each other."""
        return None if (now := self._clock.now()) is None else now + self._clock.set_back

    def edit_started(self, message_id: int, screen: Screen) -> None:
        if self._enabled and (now := self._now()) is not None:
            before = self._replaced[message_id] = self._appeared.get(message_id, {})
            keys = [key for _, key in _buttons(screen.components)]
            self._appeared[message_id] = {key: before.get(key) or _Appearance(now) for key in keys}

    def edit_ended(self, message_id: int, *, landed: bool) -> None:
        appeared, now = self._appeared.get(message_id, {}), self._now()
        for key in [key for key, each in appeared.items() if each.shown_by == inf]:
            if landed and now is not None:
                appeared[key].shown_by = now
            else:
                del appeared[key]

    def admits(self, interaction: discord.Interaction, *, guarded: bool) -> bool:
        """False for a guarded button that has only just appeared, and for the second touch after a guarded press."""
        message, custom_id = interaction.message, interaction.custom_id
        if not (self._enabled and message and custom_id):
            return True
        pressed_at, presser = stamp_of(interaction.id), (message.id, interaction.user.id)
        is_new = self._age(message, custom_id, pressed_at) < READING_SECONDS
        last_id, last_at = self._last_acts.get(presser, ("", -inf))
        second_touch = 0 <= pressed_at - last_at < READING_SECONDS
        if (is_new and guarded) or (second_touch and (is_new or custom_id == last_id)):
            return False
        if guarded:
            self._last_acts[presser] = custom_id, pressed_at
        return True

    def _age(self, message: discord.Message, custom_id: str, pressed_at: float) -> float:
        """For how long a button had been on a message when it was pressed, or `inf` if it was gone by then."""
        buttons, shift = dict(_buttons(part.to_dict() for part in message.components)), self._clock.set_back
        edited_at = message.edited_at.timestamp() + shift if message.edited_at else None
        unknown = _Appearance(changed_at := edited_at or stamp_of(message.id) + shift, changed_at)
        known = self._appeared.setdefault(message.id, dict.fromkeys(buttons.values(), unknown))
        known = self._replaced.get(message.id, {}) | known  # the press may have crossed an edit that removes its button
        # Every button is asked, as each keeps what this press shows of it.
        since = {each: known.get(key, unknown).when(edited_at, pressed_at + shift) for each, key in buttons.items()}
        return pressed_at + shift - since.get(custom_id, -inf)
