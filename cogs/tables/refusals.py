"""The refusals that several modules of this feature give."""

from bot.language import phrase

TABLE_CLOSED = phrase("That table has closed. `/table` opens a new one.")
