"""The refusals that several modules of this feature give."""

from bot.language import phrase

TOURNAMENT_CANCELLED = phrase("That tournament was cancelled. `/tournament` lists those that are running.")
TOURNAMENT_NOT_OVER = phrase("That tournament has no result yet.")
TOURNAMENT_VOID = phrase("A manager made that tournament's result void.")
NOT_ENTERED = phrase("You have no entry in that tournament. `/tournament` lists those that are running.")
