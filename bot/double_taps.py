"""Tells a press that its player meant from a touch on a button that they had no time to see."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Any

import discord
from cachetools import LRUCache

from bot.discord_clock import DiscordClock, stamp_of
from bot.ui.kit import Action, Screen

READING_SECONDS = 0.7
_REMEMBERED = 2_000  # messages. For any other, the press itself says when its message last changed
_CLOCK_ERROR_SECONDS = 3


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
        self._appeared = LRUCache[int, dict[int, float]](_REMEMBERED)  # by message and button. `inf` if on its way
        self._last_acts = LRUCache[tuple[int, int], tuple[str, float]](_REMEMBERED)  # by message and player

    def edit_started(self, message_id: int, screen: Screen) -> None:
        if self._enabled:
            before = self._appeared.get(message_id, {})
            self._appeared[message_id] = {key: before.get(key, inf) for _, key in _buttons(screen.components)}

    def edit_ended(self, message_id: int, *, landed: bool) -> None:
        appeared, now = self._appeared.get(message_id, {}), self._clock.now()
        for key in [key for key, since in appeared.items() if since == inf]:
            if landed and now is not None:
                appeared[key] = now
            else:
                del appeared[key]

    def admits(self, interaction: discord.Interaction, *, guarded: bool) -> bool:
        """False for a guarded button that has only just appeared, and for the second touch after a guarded press."""
        message, custom_id = interaction.message, interaction.custom_id
        if not (self._enabled and message and custom_id):
            return True
        pressed_at, presser = stamp_of(interaction.id), (message.id, interaction.user.id)
        appeared_at = self._appearances(message, pressed_at).get(custom_id, -inf)
        is_new = pressed_at - appeared_at < READING_SECONDS
        last_id, last_at = self._last_acts.get(presser, ("", -inf))
        second_touch = 0 <= pressed_at - last_at < READING_SECONDS
        if (is_new and guarded) or (second_touch and (is_new or custom_id == last_id)):
            return False
        if guarded:
            self._last_acts[presser] = custom_id, pressed_at
        return True

    def _appearances(self, message: discord.Message, pressed_at: float) -> dict[str, float]:
        """When each button of a pressed message appeared. What the press shows of that is kept for later ones."""
        buttons = dict(_buttons(part.to_dict() for part in message.components))
        changed_at = message.edited_at.timestamp() if message.edited_at else stamp_of(message.id)
        known = self._appeared.setdefault(message.id, dict.fromkeys(buttons.values(), changed_at))
        found = {}
        for custom_id, key in buttons.items():
            since = known.get(key, changed_at)
            if message.edited_at and key in known:
                since = known[key] = min(since, changed_at)
            # A stamp far past the press comes from a clock that is wrong, and must not lock the button.
            found[custom_id] = since if since == inf or since < pressed_at + _CLOCK_ERROR_SECONDS else -inf
        return found
