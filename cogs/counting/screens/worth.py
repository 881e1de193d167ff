"""The screens of "Is it worth it?": the player's choices, and what they come to."""

from collections.abc import Sequence

from blackjack.simulation.answers import steps_of
from blackjack.simulation.library import RISK
from bot.language import Language, phrase
from bot.play.rules_policy import CHOICES
from bot.ui import components as ui
from bot.ui.rules import choice_name, full_table_line
from cogs.counting.buttons import CountingButton
from cogs.counting.pictures.trips import trips_png
from cogs.counting.screens import common
from cogs.counting.worth import OFFERED, UNIT, Outlook, Plan, PlanMenu
from db.counting import Step

_CLEAR_MARGINS = 2  # a smaller win is known so roughly that the bankroll for it could be out by over a half
_DEPTH_NOTES = {
    # Translators, for each: How far casinos deal before they shuffle. At most 35 characters.
    50: phrase("Usual with one deck"),
    65: phrase("Usual with two decks"),
    75: phrase("Usual with more decks"),
    85: phrase("Seldom found"),
}


def plan_screen(say: Language, plan: Plan) -> ui.Screen:
    tables = {name: choice_name(say, name) for name in CHOICES}
    preset = plan.rules.preset.name if plan.rules.preset else None
    # Translators: The prompt of a menu of tables.
    menus = [ui.select(_plan_id(plan, PlanMenu.RULES), tables, preset, prompt=say("Choose other rules"))]
    for menu, offered in OFFERED.items():
        labels = {str(value): _choice_words(say, menu, value) for value in offered}
        notes = {str(depth): say(note) for depth, note in _DEPTH_NOTES.items()} if menu == PlanMenu.DEPTH else None
        menus.append(ui.select(_plan_id(plan, menu), labels, str(getattr(plan, menu)), notes=notes))
    # Translators: It starts a simulation, which takes a few seconds.
    work_out = ui.button(say.label("Work it out"), CountingButton.WORTH.id(*plan.spelling), ui.Style.GO)
    return ui.screen(
        common.heading(say, Step.WORTH),
        ui.text(full_table_line(say, plan.rules)),
        *map(ui.row, menus),
        ui.row(work_out, common.menu_button(say)),
        colour=ui.Colour.COACH,
    )


def _plan_id(plan: Plan, menu: str = "") -> str:
    return CountingButton.PLAN.id(*plan.spelling, menu)


def _choice_words(say: Language, menu: str, value: int) -> str:
    if menu == PlanMenu.DEPTH:
        # Translators: A choice in a menu. At most 35 characters.
        return say("{percent} of the shoe is dealt", percent=say.percent(value))
    if menu == PlanMenu.SPREAD:
        # Translators: A choice in a menu. At most 35 characters.
        return say("Bets of {smallest} to {largest}", smallest=UNIT, largest=UNIT * value)
    # Translators: All the money that a player has set aside for the game. At most 35 characters.
    return say("A bankroll of {amount}", amount=say.number(value))


def waiting_screen(say: Language) -> ui.Screen:
    return ui.notice(say("Playing millions of rounds. The answer follows in a few seconds."))


def _heading(say: Language, plan: Plan) -> ui.Component:
    chosen = [_choice_words(say, menu, getattr(plan, menu)) for menu in OFFERED]
    game = ui.dotted(full_table_line(say, plan.rules), *chosen)
    return ui.text(f"### {say(common.STEP_NAMES[Step.WORTH])}", f"-# {game}")


def outlook_screen(say: Language, outlook: Outlook, trips: Sequence[Sequence[float]]) -> ui.Screen:
    """Say what a plan comes to. It draws, so run it on a worker."""
    plan, ends = outlook.plan, [held[-1] for held in trips]
    # Translators: A trip is a stay at a casino. Broke means that the whole bankroll was lost.
    ended = say(
        "100 trips of 100 hours\nAhead: {ahead} · Behind: {behind} · Broke: {broke}",
        ahead=sum(end >= plan.bankroll for end in ends),
        behind=sum(0 < end < plan.bankroll for end in ends),
        broke=ends.count(0),
    )
    legend = say("-# Blue trips end ahead, orange ones behind, and a red dot is broke. The white line leaves luck out.")
    return ui.screen(
        _heading(say, plan),
        ui.text(_verdict(say, outlook), ui.listed(_risks(say, outlook)), _without_counting(say, outlook)),
        ui.picture("trips.png", ended),
        ui.text(ended, legend),
        ui.row(
            # Translators: It opens the menus again.
            ui.button(say.label("Change game"), _plan_id(plan), ui.Style.PRIMARY),
            # Translators: It shows the best bets and how the answer was worked out.
            ui.button(say.label("Details"), CountingButton.WORTH_DETAILS.id(*plan.spelling)),
        ),
        colour=ui.Colour.COACH,
        files=(("trips.png", trips_png(say, trips, outlook.hour.win)),),
    )


def details_screen(say: Language, outlook: Outlook) -> ui.Screen:
    (first, smallest), *steps = steps_of(outlook.bets).items()
    # Translators: A line of a list of bets. The count is a true count, such as +2.
    bets = [say("Up to {count}: **{bet}**", count=ui.signed(first), bet=UNIT * smallest)]
    # Translators: Another line of that list.
    bets += [say("From {count}: **{bet}**", count=ui.signed(count), bet=UNIT * units) for count, units in steps]
    fitted = say("-# These are fitted to this game. The practice shoe teaches simpler ones.")
    return ui.screen(
        _heading(say, outlook.plan),
        ui.text(say("**The best bets, by true count**"), ui.listed(bets), fitted) if steps else None,
        ui.text(*_measures(say, outlook)) if _wins(outlook) else None,
        ui.text(
            say(
                "-# This is {rounds} simulated rounds, alone at the table, with every Hi-Lo index. The win in an hour "
                "could be {margin} more or less.",
                rounds=say.number(int(outlook.tally.sum())),
                margin=_rough(say, outlook.margin),
            )
        ),
        ui.row(common.menu_button(say)),
        colour=ui.Colour.COACH,
    )


def _wins(outlook: Outlook) -> bool:
    return outlook.hour.win > _CLEAR_MARGINS * outlook.margin


def _loses(outlook: Outlook) -> bool:
    return outlook.hour.win < -outlook.margin


def _verdict(say: Language, outlook: Outlook) -> str:
    amount = _rough(say, outlook.hour.win)
    if _wins(outlook) and outlook.hour.risk_of_ruin(outlook.plan.bankroll) > 0.5:
        return say(
            "**Not with this bankroll.** A perfect counter wins about {amount} an hour, while it lasts.",
            amount=amount,
        )
    if _wins(outlook):
        return say("A perfect counter wins about **{amount} an hour**, until the casino bars them.", amount=amount)
    if _loses(outlook):
        return say("**No.** Even a perfect counter loses about **{amount} an hour** here.", amount=amount)
    return say("**No.** Even a perfect counter wins **next to nothing** here.")


def _risks(say: Language, outlook: Outlook) -> list[str]:
    hour, bankroll = outlook.hour, outlook.plan.bankroll
    lines = [
        # Translators: That amount is one standard deviation.
        say("Luck swings a typical hour by **±{amount}**.", amount=_rough(say, hour.deviation)),
        # Translators: These and the next are shares of such counters. Broke means that the whole bankroll was lost.
        say(
            "After 100 hours, **{chance}** of them are behind or broke. After 1,000, it is {later}.",
            chance=_chance(say, hour.chance_behind(100, bankroll)),
            later=_chance(say, hour.chance_behind(1_000, bankroll)),
        ),
    ]
    if _loses(outlook):
        return [*lines, say("Whoever plays on will lose the whole bankroll.")]
    if not _wins(outlook):
        return [*lines, say("With so little to win, no bankroll is safe.")]
    ruin = say(
        "Playing on for ever, **{chance}** go broke. With a bankroll of about {amount}, {risk} do.",
        chance=_chance(say, hour.risk_of_ruin(bankroll)),
        amount=_rough(say, hour.bankroll_for(RISK)),
        risk=say.percent(100 * RISK),
    )
    return [*lines, ruin]


def _without_counting(say: Language, outlook: Outlook) -> str:
    amount = _rough(say, outlook.uncounted)
    if outlook.uncounted > -0.05:
        return say(
            "Even without counting, the best play does not lose here. Do not expect a casino to offer these rules."
        )
    return say(
        "Without counting, at {bet} a round, expect to lose **{amount} an hour**, and more with mistakes.",
        bet=UNIT,
        amount=amount,
    )


def _measures(say: Language, outlook: Outlook) -> list[str]:
    return [
        # Translators, for each: Keep N0 and SCORE as they are. h is hours.
        say(
            "**N0:** {hours} h. By then, the expected win is as large as the usual swing of luck.",
            hours=_rough(say, outlook.hour.n0),
        ),
        say(
            "**SCORE:** {score}. That is the hourly win on a bankroll of 10,000, with bets sized to grow it fastest.",
            score=_rough(say, outlook.score),
        ),
    ]


def _rough(say: Language, amount: float) -> str:
    """Write a number's size to two figures, as the simulation knows no more."""
    rounded = float(f"{abs(amount):.2g}")
    return say.number(rounded, ",.0f" if rounded >= 10 else ".1f")


def _chance(say: Language, chance: float) -> str:
    """Write a percentage that never claims certainty."""
    bound = "<" if chance < 0.01 else ">" if chance > 0.99 else ""
    return bound + say.percent(min(max(100 * chance, 1), 99))
