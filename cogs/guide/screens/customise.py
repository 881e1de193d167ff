"""The panel on which a player or a manager sets every house rule."""

from typing import NamedTuple

from blackjack.rules import HOUSE_RULES, Rules
from bot.language import Language, label_phrase, phrase
from bot.language.language import COMMAND
from bot.play.rules_policy import same_game
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.rules import RULE_WORDS, full_table_line
from cogs.guide.buttons import GuideButton
from cogs.guide.service import Owner, Start
from db.servers import MINE, SAVED

_MENUS_BETWEEN_EDGES = 4  # so that a phone shows the edge beside any menu
_IS_SAVED = {
    Owner.PLAYER: phrase("This is your saved table."),
    Owner.SERVER: phrase("This is the server's saved table."),
}
_REPLACES = {
    # Translators, for each: The bold words are a button's label. {table} names or describes a set of rules.
    Owner.PLAYER: phrase("**Save as mine** replaces your saved table: {table}"),
    Owner.SERVER: phrase("**Save for server** replaces the server's saved table: {table}"),
}
_OPEN = {Owner.PLAYER: label_phrase("Open mine"), Owner.SERVER: label_phrase("Open server's")}


class RulesDraft(NamedTuple):
    rules: Rules
    edge: float
    earlier_edge: float | None  # before the last change
    ranked: bool
    manager: bool
    saved: dict[Owner, Rules]  # the tables that this player can save over
    saved_for: Owner | None = None
    replaced: Rules | None = None  # by that save
    made_default: bool = False


def _saved(say: Language, owner: Owner) -> str:
    if owner is Owner.PLAYER:
        return say("**Saved.** Choose **{mine}** wherever a command asks for a table.", mine=say(MINE, context=COMMAND))
    return say(
        "**Saved.** Anyone here can choose **{server}** wherever a command asks for a table.",
        server=say(SAVED, context=COMMAND),
    )


def _points(say: Language, value: float, spec: str) -> str:
    return say.number(value, spec).replace("-", "−")


def _edge_change(say: Language, change: float) -> str:
    points = _points(say, abs(change), ".3f")
    if change > 0:
        # Translators: Percentage points of house edge, always with three decimals.
        return say("That change adds {points} points: worse for you.", points=points)
    if change < 0:
        return say("That change takes off {points} points: better for you.", points=points)
    return say("That change did not move it.")


def customise_screen(say: Language, draft: RulesDraft) -> ui.Screen:
    rules = draft.rules
    edge = say.percent(draft.edge, "z.3f").replace("-", "−")
    change = None if draft.earlier_edge is None else round(draft.edge - draft.earlier_edge, 3)
    heading = ui.text(
        say("## Customise a table"),
        say("### House edge {edge}", edge=edge),
        None if change is None else _edge_change(say, change),
        ui.dotted(f"-# {hands.rules_name(say, rules)}", say("counts in rankings") if draft.ranked else say("unranked")),
        *[f"-# {say(_IS_SAVED[owner])}" for owner, saved in draft.saved.items() if same_game(saved, rules)],
    )
    reminder = ui.dotted(say("**House edge {edge}**", edge=edge), _points(say, change, "+.3f") if change else None)
    menus, parts = _menus(say, rules), []
    for first in range(0, len(menus), _MENUS_BETWEEN_EDGES):
        parts += [*map(ui.row, menus[first : first + _MENUS_BETWEEN_EDGES]), ui.text(reminder)]
    return ui.screen(heading, *parts, *_saving(say, draft), colour=ui.Colour.COACH)


def _menus(say: Language, rules: Rules) -> list[ui.Component]:
    return [
        ui.select(
            GuideButton.CUSTOMISE.id(rules.spelling, rule.field),
            {str(value): say.capital(RULE_WORDS[rule.field].words(say, value)) for value in rule.values},
            str(rule.of(rules)),
        )
        for rule in HOUSE_RULES
        if rule.matters(rules)
    ]


def _saving(say: Language, draft: RulesDraft) -> list[ui.Component | None]:
    """Return the Save buttons, under what was just saved and what they would replace."""
    spelling = draft.rules.spelling
    others = {owner: saved for owner, saved in draft.saved.items() if not same_game(saved, draft.rules)}
    notes = [f"-# {say(_REPLACES[owner], table=full_table_line(say, saved))}" for owner, saved in others.items()]
    ways_back = [
        ui.button(say.label(_OPEN[owner]), GuideButton.CUSTOMISE.id(spelling, "", Start(owner))) for owner in others
    ]
    if owner := draft.saved_for:
        default = say("It is now the server's default table.") if draft.made_default else None
        notes.insert(0, ui.sentences(_saved(say, owner), default))
        if draft.replaced:
            restore = GuideButton.SAVE_RULES.id(draft.replaced.spelling, owner)
            ways_back.append(ui.button(say.label("Restore old table"), restore))
    for_server = ui.button(say.label("Save for server"), GuideButton.SAVE_RULES.id(spelling, Owner.SERVER))
    return [
        ui.text(*notes) if notes else None,
        ui.row(
            ui.button(say.label("Save as mine"), GuideButton.SAVE_RULES.id(spelling, Owner.PLAYER), ui.Style.GO),
            for_server if draft.manager else None,
        ),
        ui.row(*ways_back),
    ]
