"""The coach's commands for a terminal. What needs numpy is imported late, so that other commands start at once."""

import json
import re
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
import orjson
from tqdm import tqdm

from blackjack.cards import RANKS
from blackjack.rules import CLASSIC, HOUSE_RULES, TABLES, HouseRule, Rules
from blackjack.simulation import library as simulation
from blackjack.simulation.arguments import read_whole
from blackjack.text.shorthand import parse_table
from bot.language import ENGLISH
from bot.ui.rules import RULE_WORDS, full_table_line

_Command = Callable[..., None]

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_png_option = click.option("--png", type=click.Path(dir_okay=False, path_type=Path), help="Also save it as a picture.")
_OTHER_WORDS_FOR_NO = {"hit_soft_17": [" /--stand-soft-17"]}


def _rule_option(rule: HouseRule) -> Callable[[_Command], _Command]:
    name, words = rule.field.replace("_", "-"), RULE_WORDS[rule.field]
    if rule.values == (False, True):
        flags = [f"--{name}/--no-{name}", *_OTHER_WORDS_FOR_NO.get(rule.field, ())]
        about = words.words(ENGLISH, True).capitalize()
        return click.option(rule.field, *flags, default=None, help=f"{about}, or not.")
    option = partial(click.option, f"--{name}", help=f"{words.label}.")
    if isinstance(rule.values[0], int):
        return option(type=click.IntRange(min(rule.values), max(rule.values)))
    return option(type=rule.read, metavar=f"[{'|'.join(rule.values)}]")


def _with_rules(command: _Command) -> _Command:
    """Turn --table and a flag for each house rule into one `rules` argument."""

    @wraps(command)
    def with_rules(table: str, **options: Any) -> None:
        given = {rule.field: value for rule in HOUSE_RULES if (value := options.pop(rule.field)) is not None}
        command(rules=parse_table(table, **given), **options)

    decorated: _Command = with_rules
    for rule in reversed(HOUSE_RULES):
        decorated = _rule_option(rule)(decorated)
    return click.option(
        "--table",
        type=lambda text: parse_table(text) and text,  # kept as text, to be read together with the flags
        default=CLASSIC.name,
        metavar="NAME",
        help=f"{', '.join(TABLES)}, or shorthand such as '6D H17 DAS LS'. The flags below change its rules.",
        show_default=True,
    )(decorated)


def _heading(rules: Rules, shoe: tuple[int, ...] = ()) -> str:
    heading = full_table_line(ENGLISH, rules)
    if rules.preset:
        heading += f" · {RULE_WORDS['decks'].words(ENGLISH, rules.decks)}"
    counts = ", ".join(f"{rank}: {count}" for rank, count in zip(RANKS, shoe, strict=False))
    return f"{heading}\n{sum(shoe)} cards left before the round ({counts})" if shoe else heading


def _with_shoe(command: _Command) -> _Command:
    """Turn --shoe and --seen into one `shoe` argument, which is empty for a full shoe. Put it under `_with_rules`."""

    @click.option("--shoe", metavar='"A 2 3 4 5 6 7 8 9 T"', help="Ten counts: the cards left before the round.")
    @click.option(
        "--seen", metavar="CARDS", multiple=True, help='Other cards that are out of the shoe, such as "5 5 K".'
    )
    @wraps(command)
    def with_shoe(rules: Rules, shoe: str | None, seen: tuple[str, ...], **options: Any) -> None:
        from blackjack.solver.partial_shoe import dealt_shoe, parse_seen, parse_shoe
        from blackjack.solver.position import ImpossibleHand
        from blackjack.text.hand_grammar import UnreadableHand

        try:
            counts, out = None if shoe is None else parse_shoe(shoe), parse_seen(" ".join(seen))
            command(rules=rules, shoe=dealt_shoe(rules, counts, out) if counts is not None or out else (), **options)
        except (UnreadableHand, ImpossibleHand) as error:
            raise click.ClickException(str(error)) from None

    return with_shoe


def _save(png: Path, picture: bytes) -> None:
    try:
        png.write_bytes(picture)
    except OSError as error:
        raise click.FileError(str(png), error.strerror) from None


@click.command(context_settings={"ignore_unknown_options": True})  # so that the -1 of "TC -1" is a word
@click.argument("hand", nargs=-1)
@click.argument("upcard", metavar="[UPCARD]")
@_with_rules
@_with_shoe
@_json_option
def advise(hand: tuple[str, ...], upcard: str, rules: Rules, shoe: tuple[int, ...], as_json: bool) -> None:
    """Give the exact value of each move for HAND against UPCARD, such as "T 6" T or 16 vs 10 TC +2 H17."""
    from blackjack.solver.partial_shoe import dealt_from
    from blackjack.text.hand_grammar import split_question
    from blackjack.training.puzzles import solve_typed
    from cogs.coach.screens.console_text import advice_report

    words = (*hand, upcard)
    if unknown := [word for word in words if re.match(r"--?[^\W\d]", word)]:
        raise click.NoSuchOption(unknown[0])
    decision = solve_typed(rules, *split_question(words))
    if shoe and (decision.true_count is not None or decision.position.rules.decks != rules.decks):
        raise click.UsageError("With --shoe or --seen, the cards give the count, and --decks or --table the decks.")
    if shoe:
        decision = dealt_from(decision, shoe)
    data, text = advice_report(decision, from_shoe=bool(shoe))
    click.echo(json.dumps(data) if as_json else f"{_heading(decision.position.rules, shoe)}\n{text}")


@click.command()
@_with_rules
@_with_shoe
@_json_option
def edge(rules: Rules, shoe: tuple[int, ...], as_json: bool) -> None:
    """Compute a table's house edge under the best play."""
    from blackjack.solver.partial_shoe import shoe_edge
    from blackjack.solver.strategy import house_edge

    percent = shoe_edge(rules, shoe) if shoe else house_edge(rules)
    data, text = {"edge_percent": percent}, f"House edge: {percent:.4f}%"
    click.echo(json.dumps(data) if as_json else f"{_heading(rules, shoe)}\n{text}")


@click.command()
@_with_rules
@_png_option
def chart(rules: Rules, png: Path | None) -> None:
    """Compute a table's strategy chart."""
    from blackjack.solver import strategy
    from cogs.coach.pictures.chart import chart_text
    from cogs.coach.screens.chart import chart_screen

    click.echo(f"{_heading(rules)}\n{chart_text(strategy.chart(rules))}")
    if png:
        _save(png, chart_screen(ENGLISH, rules).files[0][1])


@click.command()
@_with_rules
@_json_option
@_png_option
def indices(rules: Rules, as_json: bool, png: Path | None) -> None:
    """Compute the Hi-Lo true counts at which the best move changes."""
    from blackjack.counting.drills import TAUGHT
    from blackjack.counting.indices import indices
    from cogs.coach.pictures.indices import indices_png
    from cogs.coach.screens.console_text import indices_report

    plays = indices(rules)
    data, text = indices_report(plays)
    click.echo(json.dumps(data) if as_json else f"{_heading(rules)}\n{text}")
    if png:
        _save(png, indices_png(plays[:TAUGHT]))


@click.command()
@click.option("--rounds", default=f"{simulation.ROUNDS:,}", show_default=True, help="Such as 500k, 20M or 1B.")
@click.option("--count", is_flag=True, help="Play lasting shoes with the Hi-Lo indices, and bets of 1 to 8 units.")
@click.option("--penetration", metavar="SHARE", help="How much of a shoe is dealt, such as 75% or 5/6.")
@click.option("--bets", metavar='"1:1, 2:4, 3:8"', help="The units from each true count up. 0 sits out. Sets --count.")
@click.option("--spread", metavar="1-12", help="Find the best bets within it. 0-12 may sit out. Sets --count.")
@click.option("--others", default="0", metavar="N", show_default=True, help="Other seats, which play by the chart.")
@click.option("--rounds-per-hour", default=str(simulation.ROUNDS_PER_HOUR), metavar="N", show_default=True)
@click.option("--unit", default="1", metavar="MONEY", show_default=True, help="What a bet of one unit is worth.")
@click.option("--bankroll", metavar="MONEY", help="Give the risk of losing all of this.")
@click.option(
    "--risk", default=f"{simulation.RISK:.0%}", metavar="SHARE", show_default=True, help="Give the bankroll for it."
)
@click.option("--seed", type=int, help="Repeat a run exactly.")
@click.option("--cores", metavar="N", help="By default, all.")
@_with_rules
@_json_option
def simulate(rounds: str, rules: Rules, as_json: bool, **options: Any) -> None:
    """Play millions of rounds, and say what the game is worth: its edge, the win, the swings and the risk of ruin."""
    from cogs.coach.screens.console_text import simulation_report

    try:
        total = read_whole("rounds", rounds, 1)
        with tqdm(total=total, unit=" rounds", unit_scale=True, delay=0.5) as bar:
            result = simulation.simulate(rules, rounds=total, progress=bar.update, **options)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    # orjson writes what is infinite, such as the bankroll for a losing game, as null, which is valid JSON.
    data = orjson.dumps(result, option=orjson.OPT_NON_STR_KEYS)
    click.echo(data if as_json else f"{_heading(rules)} · {total:,} rounds\n{simulation_report(result)}")


COMMANDS = (advise, edge, chart, indices, simulate)
