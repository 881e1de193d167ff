"""The coach on the command line."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click
import orjson
from tqdm import tqdm

from blackjack.rules import CLASSIC, MAX_DECKS, TABLES, Rules, table_named

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Turns the table options into one `rules` argument."""

    @click.option(
        "--table",
        type=table_named,
        default=CLASSIC.name,
        metavar="NAME",
        help=f"{', '.join(TABLES)}.",
        show_default=True,
    )
    @click.option("--decks", type=click.IntRange(1, MAX_DECKS), default=CLASSIC.decks, show_default=True)
    @click.option("--hit-soft-17/--stand-soft-17", default=None, help="The dealer's rule, if not the table's own.")
    @wraps(command)
    def with_rules(table: Rules, decks: int, hit_soft_17: bool | None, **options: Any) -> None:
        command(rules=replace(table.with_soft_17(hit_soft_17), decks=decks), **options)

    return with_rules


def _heading(rules: Rules) -> str:
    from bot.ui.hands import table_line
    from bot.ui.kit import counted

    return f"{table_line(rules)} · {counted(rules.decks, 'deck')}"


@click.command()
@click.argument("hand", nargs=-1, required=True)
@click.argument("upcard")
@_with_rules
@_json_option
def advise(hand: tuple[str, ...], upcard: str, rules: Rules, as_json: bool) -> None:
    """Give the exact value of each move for HAND against UPCARD, such as "T 6" T."""
    from blackjack.coach.hand_text import UnreadableHand
    from blackjack.coach.position import ImpossibleHand
    from blackjack.coach.puzzles import solve_typed
    from bot.ui.console import advice_text

    try:
        decision = solve_typed(rules, " ".join(hand), upcard)
    except (UnreadableHand, ImpossibleHand) as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps({"best": decision.odds.best, "ev": dict(decision.odds.ev)}))
    else:
        click.echo(f"{_heading(rules)}\n{advice_text(decision)}")


@click.command()
@_with_rules
@_json_option
def edge(rules: Rules, as_json: bool) -> None:
    """Compute a table's house edge under the best play."""
    from blackjack.coach.strategy import house_edge

    percent = house_edge(rules)
    click.echo(json.dumps({"edge_percent": percent}) if as_json else f"{_heading(rules)}\nHouse edge: {percent:.4f}%")


@click.command()
@_with_rules
@click.option("--png", type=click.Path(dir_okay=False, path_type=Path), help="Also save it as a picture.")
def chart(rules: Rules, png: Path | None) -> None:
    """Compute a table's strategy chart."""
    from blackjack.coach import strategy
    from bot.ui.coach import chart_screen
    from bot.ui.pictures.chart import chart_text

    click.echo(f"{_heading(rules)}\n{chart_text(strategy.chart(rules))}")
    if png:
        try:
            png.write_bytes(chart_screen(rules).files[0][1])
        except OSError as error:
            raise click.FileError(str(png), error.strerror) from None


def _count(text: str) -> int:
    from blackjack.bets import read_amount
    from blackjack.chips import CHIP

    if not (tenths := read_amount(text.replace("_", ","))):
        raise ValueError("give a whole number from 1 up, such as 100000, 100,000 or 100k")
    return tenths // CHIP


@click.command()
@click.option("--rounds", type=_count, default="100,000", metavar="N", show_default=True)
@_with_rules
@click.option("--seed", type=int, help="Repeat a run exactly.")
@_json_option
def simulate(rounds: int, rules: Rules, seed: int | None, as_json: bool) -> None:
    """Play the real engine by the coach's moves, on all cores, and measure the house edge."""
    from blackjack.coach import simulation, strategy

    computed = strategy.house_edge(rules)
    with tqdm(total=rounds, unit=" rounds", unit_scale=True) as bar:
        measured = simulation.simulate(rules, rounds, seed=seed, progress=bar.update)
    low, high = measured.edge_percent - measured.margin_percent, measured.edge_percent + measured.margin_percent
    if as_json:
        # orjson writes the infinite margin of a single round as null, which is JSON.
        click.echo(orjson.dumps({**measured._asdict(), "computed_edge_percent": computed}))
    else:
        click.echo(f"{_heading(rules)} · {measured.rounds:,} rounds")
        click.echo(f"Measured edge: {measured.edge_percent:.4f}% (95% confidence interval {low:.4f}% to {high:.4f}%)")
        click.echo(f"Computed edge: {computed:.4f}%")


COMMANDS = (advise, edge, chart, simulate)
