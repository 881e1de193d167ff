"""The panel on which a player or a manager sets every house rule."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.rules import HOUSE_RULES, Rules
from bot.language import Language
from bot.language.language import COMMAND
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.rules import RULE_WORDS
from cogs.guide.buttons import GuideButton
from db.servers import MINE, SAVED


class Owner(StrEnum):
    PLAYER = "player"
    SERVER = "server"


class RulesDraft(NamedTuple):
    rules: Rules
    edge: float
    earlier_edge: float | None  # before the last change
    ranked: bool
    manager: bool
    saved_for: Owner | None = None
    made_default: bool = False


def _saved(say: Language, owner: Owner) -> str:
    if owner is Owner.PLAYER:
        return say("**Saved.** Choose **{mine}** wherever a command asks for a table.", mine=say(MINE, context=COMMAND))
    return say(
        "**Saved.** Anyone here can choose **{server}** wherever a command asks for a table.",
        server=say(SAVED, context=COMMAND),
    )


def _edge_change(say: Language, draft: RulesDraft) -> str | None:
    if draft.earlier_edge is None:
        return None
    change = round(draft.edge - draft.earlier_edge, 3)
    points = say.number(abs(change), ".3f")
    if change > 0:
        # Translators: Percentage points of house edge, always with three decimals.
        return say("That change adds {points} points: worse for you.", points=points)
    if change < 0:
        return say("That change takes off {points} points: better for you.", points=points)
    return say("That change did not move it.")


def customise_screen(say: Language, draft: RulesDraft) -> ui.Screen:
    rules, spelling = draft.rules, draft.rules.spelling
    menus = [
        ui.select(
            GuideButton.CUSTOMISE.id(spelling, rule.field),
            {str(value): say.capital(RULE_WORDS[rule.field].words(say, value)) for value in rule.values},
            str(rule.of(rules)),
        )
        for rule in HOUSE_RULES
        if rule.matters(rules)
    ]
    ranked = say("counts in rankings") if draft.ranked else say("unranked")
    for_server = ui.button(say.label("Save for server"), GuideButton.SAVE_RULES.id(spelling, Owner.SERVER))
    return ui.screen(
        *[ui.row(menu) for menu in menus],
        ui.text(
            say("### House edge {edge}", edge=say.percent(draft.edge, "z.3f").replace("-", "−")),
            _edge_change(say, draft),
            ui.dotted(f"-# {hands.rules_name(say, rules)}", ranked),
            _saved(say, draft.saved_for) if draft.saved_for else None,
            say("It is now the server's default table.") if draft.made_default else None,
        ),
        ui.row(
            ui.button(say.label("Save as mine"), GuideButton.SAVE_RULES.id(spelling, Owner.PLAYER), ui.Style.GO),
            for_server if draft.manager else None,
        ),
        colour=ui.Colour.COACH,
    )
