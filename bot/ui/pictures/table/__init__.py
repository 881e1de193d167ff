"""The picture of a solo round. It is pasted together from cached sprites that share one palette."""

from bot.ui.pictures.table.scene import table_png

__all__ = ["table_png"]
