"""Every interaction that could be answered was, and nothing was done twice or too late."""

from typing import Any

from bot.ui.kit import Action
from tools.chaos.controls import read_id
from tools.chaos.host import Host
from tools.chaos.stage import Ask, Stage
from tools.chaos.world import Invariant, World
from tools.loopback.exchange import ACKNOWLEDGE_WITHIN
from tools.loopback.message import Message

_TRIES_WITHIN = 2.0  # of an interaction reaching the bot
_FRESH = 0.5  # one that is older when it arrives may not leave the bot time enough
_TIME_TO_ANSWER = 400  # a process that ends sooner after an interaction owes it no more than an acknowledgement
_MESSAGES = (4, 7)  # the kinds of answer that post one and edit one
_STAKES_ONCE = (Action.PLACE, Action.MOVE, Action.TABLE_MOVE)


class Answers:
    def __init__(self, world: World, stage: Stage, host: Host) -> None:
        self._world, self._stage, self._host = world, stage, host
        self._staked: set[tuple[int, str]] = set()
        stage.watchers.append(self._landed)
        host.on_stake = self._on_stake

    def _landed(self, message: Message, ask: Any) -> None:
        if ask is None or (ask.custom_id and message.id == ask.original_id):
            return
        # Discord gives no way to tell whether a follow-up whose reply was lost has been posted.
        if not ask.strikes and any(each.id != message.id and each.text == message.text for each in ask.posted):
            self._world.fail(Invariant.ONCE, f"{ask.what} was answered twice")
        ask.posted += (message,)

    def _on_stake(self, ask: Ask) -> None:
        self._world.counts["stakes"] += 1
        if (ask.arrived_after or 0) > ACKNOWLEDGE_WITHIN:
            self._world.fail(Invariant.IN_TIME, f"{ask.what} came after {ask.arrived_after:.1f} s and took a bet")
        if ask.custom_id and read_id(ask.custom_id)[0] in _STAKES_ONCE:
            if (ask.user_id, ask.custom_id) in self._staked:
                self._world.fail(Invariant.ONCE, f"{ask.what} took its stake a second time")
            self._staked.add((ask.user_id, ask.custom_id))

    def on_erased(self, user_id: int) -> None:
        """Which buttons a player has spent is deleted with the rest of their data."""
        self._staked = {each for each in self._staked if each[0] != user_id}

    def require_all_answered(self) -> None:
        """Call it after a long calm."""
        for ask in self._stage.exchanges.values():
            if ask.arrived_after is not None and (problem := self._problem(ask, ask.arrived_after)):
                self._world.fail(Invariant.ANSWERED, f"{ask.what} {problem}")

    def _problem(self, ask: Ask, arrived_after: float) -> str | None:
        served_for = self._host.ended.get(ask.life, float("inf")) - ask.sent_at - arrived_after
        if arrived_after > _FRESH or served_for < ACKNOWLEDGE_WITHIN:
            return None
        if ask.tried_after is None or ask.tried_after - arrived_after > _TRIES_WITHIN:
            return f"was not acknowledged within {_TRIES_WITHIN} s"
        if ask.acknowledged_after is None:
            # A deferral can overtake a message that is held up. Nothing can overtake a deferral, a form or suggestions.
            spare_tries = 1 if ask.tried_kind in _MESSAGES else 0
            return None if ask.strikes > spare_tries else "was never acknowledged"
        answered = ask.answered_after < float("inf") or ask.form or ask.suggested
        in_vain = ask.custom_id and ask.original_id not in self._stage.messages
        if answered or in_vain or ask.strikes > 1 or served_for < _TIME_TO_ANSWER:
            self._world.counts["interactions answered"] += bool(answered)
            return None
        return "was acknowledged and never answered"
