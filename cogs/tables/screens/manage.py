"""The private panel behind a table's Manage button."""

from enum import StrEnum

from blackjack.rules import MAX_SEATS
from bot.language import Language
from bot.play.rules_policy import CHOICES
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.rules import choice_name, full_table_line
from cogs.settings.screens import SOFT_17_LABELS
from cogs.tables.buttons import TableButton
from cogs.tables.service.managing import TablePanel

SEATS = range(2, MAX_SEATS + 1)


class TableControl(StrEnum):
    RULES = "rules"
    SOFT_17 = "soft17"
    SEATS = "seats"
    LIMITS = "limits"
    REMOVE = "remove"
    LET_BACK = "letback"
    CLOSE = "close"


def _returned(say: Language, count: int) -> str | None:
    words = say.plural("Returned to their players: {count} bet.", "Returned to their players: {count} bets.", count)
    return words if count else None


def panel_screen(say: Language, panel: TablePanel, done: str | None = None) -> ui.Screen:
    def id_of(control: TableControl) -> str:
        return TableButton.CONTROL.id(panel.table.id, control)

    rules = panel.table.rules
    tables = {name: choice_name(say, name) for name in CHOICES}
    soft_17 = {word: say(SOFT_17_LABELS[word]) for word in ("stands", "hits")}
    seats = {str(count): say.plural("{count} seat", "{count} seats", count) for count in SEATS}
    return ui.screen(
        ui.text(
            say("### Manage the table"),
            ui.dotted(full_table_line(say, rules), say("bets {limits}", limits=hands.limits(say, rules))),
            done,
            _returned(say, panel.returned),
            say("-# New terms never touch a round in play. Bets that they affect before the deal are returned."),
        ),
        ui.row(ui.select(id_of(TableControl.RULES), tables, prompt=say("Change the rules", context="menu"))),
        ui.row(ui.select(id_of(TableControl.SOFT_17), soft_17, "hits" if rules.hit_soft_17 else "stands")),
        ui.row(ui.select(id_of(TableControl.SEATS), seats, str(panel.table.seats))),
        ui.row(ui.member_select(id_of(TableControl.REMOVE), say("Remove a player", context="menu"))),
        ui.row(ui.member_select(id_of(TableControl.LET_BACK), say("Let a removed player back", context="menu"))),
        ui.row(
            ui.button(say.label("Bet limits"), id_of(TableControl.LIMITS)),
            ui.button(
                say.label("Close table"), id_of(TableControl.CLOSE), ui.Style.DANGER, enabled=not panel.table.closing
            ),
        ),
    )


def changed_screen(say: Language, panel: TablePanel) -> ui.Screen:
    saved = say("**Saved, from the next round.**") if panel.table.playing else say("**Saved.**")
    return panel_screen(say, panel, saved)


def removed_screen(say: Language, panel: TablePanel, player_id: int) -> ui.Screen:
    done = say(
        "{player} **is removed**: they stand on any open hand, and cannot bet here.", player=ui.mention(player_id)
    )
    return panel_screen(say, panel, done)


def let_back_screen(say: Language, panel: TablePanel, player_id: int) -> ui.Screen:
    return panel_screen(say, panel, say("{player} **can bet here.**", player=ui.mention(player_id)))


def closed_screen(say: Language, panel: TablePanel) -> ui.Screen:
    if panel.table.playing:
        return ui.notice(say("The table closes after this round."))
    return ui.notice(ui.sentences(say("The table is closed."), _returned(say, panel.returned)))
