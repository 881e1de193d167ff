"""The screens of "Is it worth it?": the player's choices, and what they come to."""

from blackjack.simulation.library import RISK, ROUNDS_PER_HOUR
from bot.language import Language
from bot.play.rules_policy import CHOICES
from bot.ui import components as ui
from bot.ui.rules import choice_name, full_table_line
from cogs.counting.buttons import CountingButton
from cogs.counting.pictures.trips import trips_png
from cogs.counting.screens import common
from cogs.counting.worth import OFFERED, TRIP_HOURS, UNIT, Outlook, Plan, PlanMenu
from db.counting import Step

_LONG_RUN_HOURS = 1_000


def plan_screen(say: Language, plan: Plan) -> ui.Screen:
    tables = {name: choice_name(say, name) for name in CHOICES}
    preset = plan.rules.preset.name if plan.rules.preset else None
    menus = [
        # Translators: The prompt of a menu of tables.
        ui.select(_plan_id(plan, PlanMenu.RULES), tables, preset, prompt=say("Choose other rules")),
        *[
            ui.select(
                _plan_id(plan, choice),
                {str(value): _choice_words(say, choice, value) for value in offered},
                str(getattr(plan, choice)),
            )
            for choice, offered in OFFERED.items()
        ],
    ]
    # Translators: It starts a simulation, which takes a few seconds.
    work_out = ui.button(say.label("Work it out"), CountingButton.WORTH.id(plan.rules.spelling, *plan[1:]), ui.Style.GO)
    return ui.screen(
        common.heading(say, Step.WORTH),
        ui.text(full_table_line(say, plan.rules)),
        *map(ui.row, menus),
        ui.row(work_out, common.menu_button(say)),
        colour=ui.Colour.COACH,
    )


def _plan_id(plan: Plan, choice: str = "") -> str:
    return CountingButton.PLAN.id(plan.rules.spelling, *plan[1:], choice)


def _choice_words(say: Language, choice: str, value: int) -> str:
    if choice == PlanMenu.DEPTH:
        # Translators, for each: A choice in a menu, which is also listed over the answer. At most 35 characters.
        return say("{percent} of the shoe is dealt", percent=say.percent(value))
    if choice == PlanMenu.SPREAD:
        return say("Bets of {smallest} to {largest}", smallest=UNIT, largest=UNIT * value)
    # Translators: All the money that a player has set aside for the game. At most 35 characters.
    return say("A bankroll of {amount}", amount=say.number(value))


def outlook_screen(say: Language, outlook: Outlook) -> ui.Screen:
    """Say what a plan comes to. It draws, so run it on a worker."""
    plan, ends = outlook.plan, [held[-1] for held in outlook.trips]
    chosen = [_choice_words(say, choice, getattr(plan, choice)) for choice in OFFERED]
    trips = say(
        "Of 100 trips of {hours} hours, {ahead} ended ahead, {behind} behind and {broke} with nothing left.",
        hours=TRIP_HOURS,
        ahead=sum(end >= plan.bankroll for end in ends),
        behind=sum(0 < end < plan.bankroll for end in ends),
        broke=ends.count(0),
    )
    legend = say("Each line is one trip's win, hour by hour. White is the expected win, and a red dot is going broke.")
    # Translators: It opens the menus again.
    change = ui.button(say.label("Change the game"), _plan_id(plan), ui.Style.PRIMARY)
    return ui.screen(
        ui.text(
            f"### {say(common.STEP_NAMES[Step.WORTH])}", f"-# {ui.dotted(full_table_line(say, plan.rules), *chosen)}"
        ),
        ui.text(_verdict(say, outlook), "", ui.listed(_risks(say, outlook)), _without_counting(say, outlook)),
        ui.picture("trips.png", trips),
        ui.text(trips, f"-# {legend}"),
        ui.text(*_details(say, outlook)),
        ui.row(change, common.menu_button(say)),
        colour=ui.Colour.COACH,
        files=(("trips.png", trips_png(say, outlook.trips, outlook.hour.win)),),
    )


def _wins(outlook: Outlook) -> bool:
    """Say whether the counter wins by more than the simulation could be out."""
    return outlook.hour.win > outlook.margin


def _verdict(say: Language, outlook: Outlook) -> str:
    amount = _rough(say, outlook.hour.win)
    if _wins(outlook):
        return say("A perfect counter wins about **{amount} an hour**.", amount=amount)
    if outlook.hour.win < -outlook.margin:
        return say("**No.** Even a perfect counter loses about **{amount} an hour** here.", amount=amount)
    return say("**No.** Even a perfect counter only about **breaks even** here.")


def _risks(say: Language, outlook: Outlook) -> list[str]:
    hour, bankroll = outlook.hour, outlook.plan.bankroll
    lines = [
        # Translators: That amount is one standard deviation.
        say(
            "Luck is far larger: one hour in three ends over **{amount}** from that.",
            amount=_rough(say, hour.deviation),
        ),
        say(
            "The chance of still being behind is **{chance}** after {hours} hours, and {later} after {more_hours}.",
            chance=_chance(say, hour.chance_behind(TRIP_HOURS, bankroll)),
            hours=TRIP_HOURS,
            later=_chance(say, hour.chance_behind(_LONG_RUN_HOURS, bankroll)),
            more_hours=say.number(_LONG_RUN_HOURS),
        ),
    ]
    if not _wins(outlook):
        return [*lines, say("Whoever keeps playing can expect to lose the whole bankroll in the end.")]
    ruin = say(
        "The risk of ever losing the whole bankroll is **{chance}**. A risk of {risk} takes a bankroll of {amount}.",
        chance=_chance(say, hour.risk_of_ruin(bankroll)),
        risk=say.percent(100 * RISK),
        amount=_rough(say, hour.bankroll_for(RISK)),
    )
    return [*lines, ruin]


def _without_counting(say: Language, outlook: Outlook) -> str:
    amounts = {"amount": _rough(say, outlook.uncounted), "total": _rough(say, outlook.uncounted * TRIP_HOURS)}
    if outlook.uncounted > 0:
        return say(
            "These rules favour even a player who does not count: at {bet} a round, the best play wins about "
            "{amount} an hour. Do not expect a casino to offer them.",
            bet=UNIT,
            amount=amounts["amount"],
        )
    return say(
        "A player who does not count, at {bet} a round, loses about **{amount} an hour**, or {total} in {hours} hours. "
        "That is with the best play, and mistakes cost more.",
        bet=UNIT,
        hours=TRIP_HOURS,
        **amounts,
    )


def _details(say: Language, outlook: Outlook) -> list[str | None]:
    (first, smallest), *steps = outlook.bets.items()
    bets = [f"≤{ui.signed(first)} → {smallest:g}", *[f"{ui.signed(count)} → {bet:g}" for count, bet in steps]]
    return [
        # Translators: {bets} is a list such as "≤0 → 10 · +1 → 30 · +2 → 50".
        say("**The best bets, by true count:** {bets}", bets=ui.dotted(*bets)) if steps else None,
        _measures(say, outlook) if _wins(outlook) else None,
        say(
            "-# Amounts are in any currency. This is {rounds} simulated rounds, alone at the table, at {pace} an hour, "
            "and the hourly win is good to ±{margin}. Real counters make mistakes, and casinos can bar them.",
            rounds=say.number(outlook.rounds),
            pace=ROUNDS_PER_HOUR,
            margin=_rough(say, outlook.margin),
        ),
    ]


def _measures(say: Language, outlook: Outlook) -> str:
    # Translators: Keep N0 and SCORE as they are.
    return say(
        "-# The expected win catches up with typical luck after {hours} hours (N0). The game's SCORE is {score}: what "
        "100 rounds win on a bankroll of {bankroll}, with bets sized to grow it fastest.",
        hours=_rough(say, outlook.hour.n0),
        score=_rough(say, outlook.score),
        bankroll=say.number(10_000),
    )


def _rough(say: Language, amount: float) -> str:
    """Write a number's size to two figures, as the simulation knows no more."""
    rounded = float(f"{abs(amount):.2g}")
    return say.number(rounded, ",.0f" if rounded >= 10 else ".1f")


def _chance(say: Language, chance: float) -> str:
    """Write a percentage that never claims certainty."""
    bound = "<" if chance < 0.01 else ">" if chance > 0.99 else ""
    return bound + say.percent(min(max(100 * chance, 1), 99))
