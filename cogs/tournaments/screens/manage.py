"""The private screens that list, open and manage a server's tournaments."""

from enum import StrEnum

from bot.language import Language, phrase
from bot.play.rules_policy import CHOICES, DEFAULT
from bot.ui import hands
from bot.ui.components import (
    Component,
    Screen,
    Style,
    button,
    confirmation,
    notice,
    relative_time,
    row,
    screen,
    section,
    select,
    text,
)
from bot.ui.rules import choice_name
from cogs.tournaments.buttons import TournamentButton
from cogs.tournaments.service.managing import DURATIONS, TournamentDraft, TournamentPanel
from cogs.tournaments.service.overviews import Listing
from db.tournaments import Stage, Tournament

LASTS = dict(zip(DURATIONS, ("10 minutes", "an hour", "a day", "a week"), strict=True))
_LASTS_LABELS = (
    phrase("Lasts 10 minutes", context="menu"),
    phrase("Lasts an hour", context="menu"),
    phrase("Lasts a day", context="menu"),
    phrase("Lasts a week", context="menu"),
)
HAND_COUNTS = (5, 10, 20, 30, 40, 50)


class Field(StrEnum):
    """Of the form for a new tournament."""

    NONE = "none"
    HANDS = "hands"
    LASTS = "lasts"
    RULES = "rules"


class TournamentControl(StrEnum):
    PANEL = "panel"
    BACK = "back"
    ASK_END = "askend"
    END = "end"
    ASK_CANCEL = "askcancel"
    CANCEL = "cancel"
    REPEAT = "repeat"
    ONCE = "once"
    ASK_VOID = "askvoid"
    VOID = "void"


def _summary(say: Language, tournament: Tournament, when: str) -> Component:
    terms = say("Hands: {hands} · {table}", hands=tournament.hands, table=hands.rules_name(say, tournament.rules))
    return text(when, f"-# <#{tournament.channel_id}> · {terms}")


def _running(say: Language, tournament: Tournament) -> list[Component | None]:
    return [
        _summary(say, tournament, say("**Running** · ends {when}", when=relative_time(tournament.ends_at))),
        row(
            button(say.label("Play"), TournamentButton.ENTER.id(tournament.id), Style.GO),
            button(say.label("Standings"), TournamentButton.STANDINGS.id(tournament.id)),
        ),
    ]


def listing_screen(say: Language, listing: Listing) -> Screen:
    nothing = say("None is running here. In a tournament, everyone gets the same chips and plays in their own time.")
    return screen(
        text(say("### Tournaments"), None if listing.running else nothing),
        *[part for each in listing.running for part in _running(say, each)],
        *[
            section(
                _summary(say, each, say("**Weekly** · starts {when}", when=relative_time(each.starts_at))),
                button(say.label("Manage"), TournamentButton.MANAGE.id(each.id, TournamentControl.PANEL)),
            )
            for each in listing.scheduled
        ],
        *[
            section(
                _summary(say, each, say("**Ended** {when}", when=relative_time(each.ends_at))),
                button(say.label("Result"), TournamentButton.STANDINGS.id(each.id)),
            )
            for each in listing.ended
        ],
        # Translators: A new tournament.
        row(button(say.label("New"), TournamentButton.DRAFT.id(Field.NONE, *TournamentDraft()[:3]), Style.PRIMARY)),
    )


def draft_screen(say: Language, draft: TournamentDraft, ticket: int) -> Screen:
    terms = (draft.hands, draft.seconds, draft.table)

    def menu(field: Field, options: dict[str, str], chosen: object) -> Component | None:
        return row(select(TournamentButton.DRAFT.id(field, *terms), options, str(chosen)))

    tables = {DEFAULT: say("This server's usual rules", context="menu")} | {
        name: choice_name(say, name) for name in CHOICES
    }
    return screen(
        text(say("### New tournament"), say("It opens in this channel, and anyone can enter until it ends.")),
        menu(
            Field.HANDS,
            {str(count): say.plural("{count} hand", "{count} hands", count) for count in HAND_COUNTS},
            draft.hands,
        ),
        menu(Field.LASTS, dict(zip(map(str, DURATIONS), map(say, _LASTS_LABELS), strict=True)), draft.seconds),
        menu(Field.RULES, tables, draft.table),
        row(
            button(say("Open", context="button: a new tournament"), TournamentButton.OPEN.id(ticket, *terms), Style.GO)
        ),
    )


def _control(tournament: Tournament, label: str, control: TournamentControl, style: Style = Style.PLAIN) -> Component:
    return button(label, TournamentButton.MANAGE.id(tournament.id, control), style)


def end_button(say: Language, tournament: Tournament, style: Style = Style.PLAIN) -> Component:
    return _control(tournament, say.label("End now"), TournamentControl.ASK_END, style)


def panel_screen(say: Language, panel: TournamentPanel) -> Screen:
    tournament = panel.tournament
    if tournament.stage is Stage.SCHEDULED:
        starts = say("The next weekly tournament starts {when}.", when=relative_time(tournament.starts_at))
        return notice(starts, _control(tournament, say.label("Cancel it"), TournamentControl.ASK_CANCEL))
    if tournament.has_result:
        ended = say("It ended {when}.", when=relative_time(tournament.ends_at))
        return screen(
            text(say("### Manage the tournament"), ended),
            row(_control(tournament, say.label("Void the result"), TournamentControl.ASK_VOID)),
        )
    repeat = (
        (say.label("Stop repeating"), TournamentControl.ONCE)
        if tournament.weekly
        else (say.label("Repeat weekly"), TournamentControl.REPEAT)
    )
    limits = say("You can end it once every entrant is done, and cancel it while nobody else has entered.")
    return screen(
        text(
            say("### Manage the tournament"),
            say("It repeats every week.") if tournament.weekly else say("It does not repeat."),
            None if panel.manager else limits,
        ),
        row(_control(tournament, *repeat) if panel.manager else None),
        row(end_button(say, tournament)),
        row(_control(tournament, say.label("Cancel it"), TournamentControl.ASK_CANCEL)),
    )


def _question(say: Language, panel: TournamentPanel, words: str, yes: str, control: TournamentControl) -> Screen:
    cost = None
    if panel.lone_player and panel.lone_player == panel.tournament.opener_id:
        cost = say("You have played in it alone, so you will be unranked in any other that you open today.")
    elif panel.lone_player:
        cost = say("One entrant has played in it alone, so any other that you open today will give no titles.")
    return confirmation(
        text(words, cost),
        _control(panel.tournament, yes, control, Style.DANGER),
        _control(panel.tournament, say.label("Back"), TournamentControl.BACK),
        cancel_last=control is not TournamentControl.END,
    )


def end_question(say: Language, panel: TournamentPanel) -> Screen:
    words = (
        say("End the tournament now? Open hands stand, and whoever still has hands to play cannot win a title.")
        if panel.manager
        else say("Every entrant is done. End the tournament now, and post the result?")
    )
    return _question(say, panel, words, say.label("Yes, end it"), TournamentControl.END)


def cancel_question(say: Language, panel: TournamentPanel) -> Screen:
    words = (
        say("Cancel this weekly tournament? It will have no result and no titles, and will not repeat.")
        if panel.tournament.weekly
        else say("Cancel the tournament? It will have no result and no titles.")
    )
    return _question(say, panel, words, say.label("Yes, cancel it"), TournamentControl.CANCEL)


def void_question(say: Language, panel: TournamentPanel) -> Screen:
    words = say("Void this result? Its titles are taken back, and its standings are no longer shown. This is for good.")
    return _question(say, panel, words, say.label("Yes, void it"), TournamentControl.VOID)


def voided(say: Language) -> Screen:
    return notice(say("The result is void, and its titles are taken back."))


def ended(say: Language) -> Screen:
    return notice(say("The tournament has ended. Its result follows in a moment."))


def cancelled(say: Language) -> Screen:
    return notice(say("The tournament is cancelled."))
