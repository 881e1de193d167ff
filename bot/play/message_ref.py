"""Names a message that the bot keeps up to date, so that a use case can ask for it to be redrawn."""

from typing import NamedTuple


class MessageRef(NamedTuple):
    kind: str  # such as "table". It picks the `LiveMessages` that draws it
    id: int  # of the table or tournament that it shows
    channel_id: int
    message_id: int | None  # None until it has been posted
    urgent: bool = False  # players are waiting on it, so it goes ahead of other edits
    language: str = ""  # for when what it shows is no longer stored
