"""The exception by which a use case says no, and the reasons that several features give."""

from bot.language import phrase

ALREADY_DECIDED = phrase("That decision has already been made. Review explains it once the round is over.")
NOT_YOURS = phrase("That round belongs to another player. `/deal` starts your own.")
ROUND_GONE = phrase("That round is not stored. `/history` lists yours, and `/deal` starts a new one.")
ANSWERED_ALREADY = phrase("That confirmation is used up, so nothing changed. Run the command again if you need to.")
RULES_ARE_BOUND = phrase(
    "This server's own rules bind all play here, so nothing changed. Choose no other rules or soft 17, and it uses "
    "those. `/rules` shows what they are."
)
NO_SERVER_RULES = phrase("No table has been saved for a server here. A manager can use `/rules`, then Customise.")
DELETED_SINCE = phrase("That button is from before you deleted your data. Use the command again to start anew.")
UNKNOWN_CONTROL = phrase("I don't know that button or command, so nothing changed. `/deal` shows your round.")


class Refusal(Exception):
    """Say no to a player, with the sentence that they will read. Raising it rolls the transaction back.

    `reason` is a literal or a `phrase` in English. `values` fill its placeholders: see `bot.ui.errors.wording`.
    """

    def __init__(self, reason: str, *, link: str | None = None, **values: int | None) -> None:
        super().__init__(reason)
        self.reason, self.link, self.values = reason, link, values
