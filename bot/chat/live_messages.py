"""Public messages that the bot keeps up to date with no interaction to answer, such as a table's."""

from abc import ABC, abstractmethod
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from bot.chat.outbox import Frame, Redraw
from bot.chat.responder import Responder
from bot.play import MessageRef
from bot.ui.components import Screen
from db.database import Unavailable

if TYPE_CHECKING:
    from bot.client import BlackjackBot

State = TypeVar("State")


class LiveMessages(ABC, Generic[State]):
    """Posts, records and redraws the messages of one kind. A subclass says how to read, draw and record one."""

    kind: ClassVar[str]

    def __init__(self, bot: "BlackjackBot") -> None:
        self.bot, self.database, self.outbox = bot, bot.database, bot.outbox
        bot.live_messages[self.kind] = self

    @abstractmethod
    async def read(self, message: MessageRef) -> State:
        """Read what the message should show now."""

    @abstractmethod
    def screen(self, message: MessageRef, state: State) -> Screen: ...

    @abstractmethod
    async def record(self, message: MessageRef, state: State, in_reach: bool) -> None:
        """Store that the message now shows this state, or never can, and refresh it if that is already outdated."""

    async def post(self, responder: Responder, message: MessageRef) -> tuple[State, int | None]:
        """Answer an interaction with a new live message. Return what it shows, and its ID unless sending failed."""
        state = await self.read(message)
        if message_id := await responder.show_live(self.screen(message, state)):
            posted = message._replace(message_id=message_id)
            try:
                await self.record(posted, state, True)
            except Unavailable:  # the outbox retries a redraw until it has been recorded
                self.refresh(posted)
        return state, message_id

    def refresh(self, message: MessageRef) -> None:
        """Queue an edit of the message. It is drawn when its turn comes."""
        if message.message_id:
            self.outbox.queue(self.redraw(message))

    def redraw(self, message: MessageRef) -> Redraw:
        assert message.message_id
        return Redraw(message.channel_id, message.message_id, partial(self.draw, message), message.urgent)

    async def draw(self, message: MessageRef) -> Frame:
        state = await self.read(message)
        return Frame(self.screen(message, state), partial(self.record, message, state))
