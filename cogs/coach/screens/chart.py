"""The strategy chart, as a picture, and in words for whoever asks."""

from blackjack.rules import Rules
from blackjack.solver.strategy import chart
from bot.language import ENGLISH, Language
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.pictures.canvas import one_copy
from bot.ui.rules import full_table_line, rule_phrases
from bot.ui.spoken_chart import spoken_chart
from cogs.coach.buttons import CoachButton
from cogs.coach.pictures.chart import chart_pdf, chart_png, wordless_chart_png


def chart_screen(say: Language, rules: Rules) -> ui.Screen:
    """Show the chart for these rules. It solves and draws, so run it on a worker."""
    solved = chart(rules)
    title, subtitle = say("{table} strategy", table=hands.rules_name(say, rules)), say.series(rule_phrases(say, rules))
    edge = say.percent(solved.edge_percent, ".3f")
    if say is ENGLISH:  # the font covers English, so the picture can name its rules
        png, legend = chart_png(solved, title, subtitle), None
    else:
        png = one_copy(wordless_chart_png(solved))
        legend = say(
            "-# The blocks are hard totals (#), soft totals (A+#) and pairs (#,#). H is hit, S stand, D double, P "
            "split and R surrender. A small letter is the move with 3+ cards, or if the first is not allowed."
        )
    return ui.screen(
        ui.text(
            f"### {title}",
            say("With the best play the house edge is **{edge}**, in your favour.", edge=edge)
            if solved.edge_percent < 0
            else say("With the best play the house edge is **{edge}**.", edge=edge),
            f"-# {hands.with_full_stop(say, subtitle)}",
            say("-# Find your hand on the left and the dealer's card along the top. `/advise` is exact for any cards."),
            legend,
        ),
        ui.picture(
            "chart.png", say("{title}: the best move for each hand. The button below gives it in words.", title=title)
        ),
        ui.row(
            # Translators: It shows the strategy chart as sentences.
            ui.button(say.label("In words"), CoachButton.CHART_WORDS.id(rules.spelling)),
            # Translators: It gives the strategy chart as a PDF file.
            ui.button(say.label("Print"), CoachButton.PRINT_CHART.id(rules.spelling)),
        ),
        colour=ui.Colour.COACH,
        files=(("chart.png", png),),
    )


def print_screen(say: Language, rules: Rules) -> ui.Screen:
    """Offer the chart as a PDF, in English, as the font lacks most scripts. Run it on a worker."""
    subtitle = f"{ENGLISH.series(rule_phrases(ENGLISH, rules))}.{' Never take insurance.' * rules.insurance}"
    pdf = chart_pdf(chart(rules), f"{hands.rules_name(ENGLISH, rules)} strategy", subtitle)
    return ui.screen(
        # Translators: Add that the page is in English.
        ui.text(say("The chart on one white page, to print or keep on your phone.")),
        ui.download("blackjack-chart.pdf"),
        colour=ui.Colour.COACH,
        files=(("blackjack-chart.pdf", pdf),),
    )


def chart_words_screen(say: Language, rules: Rules) -> ui.Screen:
    """Show the chart as sentences. It solves, so run it on a worker."""
    return ui.screen(
        ui.text(
            say(
                "**The chart in words.** A move in brackets is for three cards or more, or if the first is not allowed."
            ),
            f"-# {full_table_line(say, rules)}",
            *spoken_chart(say, chart(rules)),
        ),
        colour=ui.Colour.COACH,
    )
