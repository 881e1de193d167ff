"""Every interaction that could be answered was, and nothing was done twice, too late or out of order."""

from typing import Any

from cogs.solo.buttons import SoloButton
from cogs.tables.buttons import TableButton
from tools.chaos.controls import controls, read_id
from tools.chaos.host import Host
from tools.chaos.stage import Ask, Stage
from tools.chaos.taps import Taps
from tools.chaos.world import Invariant, World
from tools.loopback.exchange import ACKNOWLEDGE_WITHIN
from tools.loopback.message import Message

_TRIES_WITHIN = 2.0  # of an interaction reaching the bot
_FRESH = 0.5  # one that is older when it arrives may not leave the bot time enough
_TIME_TO_ANSWER = 400  # a process that ends sooner after an interaction owes it no more than an acknowledgement
_MESSAGES = (4, 7)  # the kinds of answer that post one and edit one
_STAKES_ONCE = (SoloButton.PLACE, SoloButton.MOVE, TableButton.MOVE)
_LOWEST_DISCORD_ID = 1 << 50


def _is_first_picker(custom_id: str) -> bool:
    return int(read_id(custom_id)[1].get("ticket", 0)) >= _LOWEST_DISCORD_ID


def _progress(message: Message) -> tuple[int, float] | None:
    """The solo round that it shows, and how far on."""
    offered = {each.action: each.args for each in controls(message.payload["components"])}
    if move := offered.get(SoloButton.MOVE):
        return int(move["round_id"]), int(move["step"])
    return (int(offered[SoloButton.CHANGE_BET]["ticket"]), float("inf")) if SoloButton.CHANGE_BET in offered else None


class Answers:
    def __init__(self, world: World, stage: Stage, host: Host, taps: Taps) -> None:
        self._world, self._stage, self._host, self._taps = world, stage, host, taps
        self._staked: set[tuple[int, str]] = set()
        self._has_staked: set[Ask] = set()
        self._furthest: dict[str, tuple[int, float]] = {}  # by message
        self._set_back: dict[str, Ask] = {}  # the messages that now show less, and whose answer did that
        stage.watchers.append(self._note_order)
        stage.watchers.append(self._landed)
        host.on_stake = self._on_stake

    def _landed(self, message: Message, ask: Any) -> None:
        if ask is None or (ask.custom_id and message.id == ask.original_id):
            return
        others = [each for each in ask.posted if each.id != message.id and each.id in self._stage.messages]
        # Discord gives no way to tell whether a follow-up whose reply was lost has been posted.
        if not ask.webhook_strikes and any(each.text == message.text for each in others):
            self._world.fail(Invariant.ONCE, f"{ask.what} was answered twice")
        ask.posted += (message,)

    def _note_order(self, message: Message, ask: Any) -> None:
        self._set_back.pop(message.id, None)
        if ask and (progress := _progress(message)):
            if progress < self._furthest.get(message.id, progress):
                self._set_back[message.id] = ask
            else:
                self._furthest[message.id] = progress

    def _on_stake(self, ask: Ask) -> None:
        self._world.counts["stakes"] += 1
        if (ask.arrived_after or 0) > ACKNOWLEDGE_WITHIN:
            self._world.fail(Invariant.IN_TIME, f"{ask.what} came after {ask.arrived_after:.1f} s and took a bet")
        if ask in self._has_staked:
            self._world.fail(Invariant.ONCE, f"{ask.what} came twice and took its stake twice")
        self._has_staked.add(ask)
        if ask.custom_id and read_id(ask.custom_id)[0] in _STAKES_ONCE:
            if (ask.user_id, ask.custom_id) in self._staked:
                self._world.fail(Invariant.ONCE, f"{ask.what} took its stake a second time")
            self._staked.add((ask.user_id, ask.custom_id))

    def on_erased(self, user_id: int) -> None:
        """Spent tickets are deleted too, and a picker that followed no round is then like any newcomer's."""
        self._staked = {each for each in self._staked if each[0] != user_id or not _is_first_picker(each[1])}

    def require_all_answered(self) -> None:
        """Call it after a long calm."""
        for ask in self._stage.exchanges.values():
            if ask.arrived_after is not None and (problem := self._problem(ask, ask.arrived_after)):
                self._world.fail(Invariant.ANSWERED, f"{ask.what} {problem}")
        for message_id, ask in self._set_back.items():
            if ask.strikes <= 1 and self._served_for(ask) >= _TIME_TO_ANSWER:
                self._world.fail(Invariant.MATCHES, f"{ask.what} left message {message_id} on an older screen")

    def _served_for(self, ask: Ask) -> float:
        return self._host.ended.get(ask.life, float("inf")) - ask.sent_at - (ask.arrived_after or 0)

    def _problem(self, ask: Ask, arrived_after: float) -> str | None:
        served_for = self._served_for(ask)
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
        if why := self._taps.why_ignored(ask):
            self._world.counts[f"presses ignored: {why}"] += 1
            return None
        return "was acknowledged and never answered"
