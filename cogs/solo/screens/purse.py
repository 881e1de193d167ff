"""The parts of a solo screen that depend on where the chips come from."""

from functools import singledispatch
from typing import NamedTuple

from blackjack.rules import Rules
from bot.language import Language
from bot.play.purses import PurseStatus
from bot.ui import components as ui
from bot.ui import hands
from cogs.solo.service import Picker, SoloRound


class PurseText(NamedTuple):
    header: str
    funds: str
    done: str | None = None  # said once the purse can play no more rounds
    done_buttons: ui.Component | None = None  # and then shown in place of Deal again


@singledispatch
def purse_text(status: PurseStatus, say: Language, state: SoloRound | Picker, rules: Rules) -> PurseText:
    """Return a wallet's text. A feature with a purse of its own registers a function for its kind of status."""
    unranked = None if state.ranked else f"**{say('unranked')}**"
    header = ui.dotted(f"-# {ui.mention(state.player_id)}", hands.table_line(say, rules), unranked)
    return PurseText(header, say("Balance **{balance}**", balance=say.chips(state.balance)))


def purse_argument(status: PurseStatus) -> tuple[int, ...]:
    """Return the last argument of a betting button's id, which a wallet's buttons leave out."""
    return (status.purse_id,) if status.purse_id else ()
