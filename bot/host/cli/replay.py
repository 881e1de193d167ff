"""The replay command, which plays round records and needs no database or token."""

import codecs
import json
import reprlib
import sys
from typing import BinaryIO

import click

from blackjack.game import Game
from blackjack.record import Json, play_record, unknown_keys


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each round.")
def replay(file: BinaryIO, as_json: bool) -> None:
    """Play the rounds in FILE, one JSON record a line (- for standard input)."""
    from bot.ui.console import round_text

    failed = False
    for number, raw in enumerate(file, 1):
        if not (line := raw.removeprefix(codecs.BOM_UTF8).strip()):
            continue
        try:
            played = play_record(line)
        except ValueError as error:
            failed = True
            click.echo(json.dumps({"error": str(error)}) if as_json else f"Line {number}: error: {error}")
        else:
            if unknown := unknown_keys(line):
                click.echo(f"Line {number}: warning: ignored unknown keys: {reprlib.repr(unknown)}", err=True)
            click.echo(json.dumps(_report(Game(played))) if as_json else f"Line {number}: {round_text(played.view)}")
    sys.exit(failed)


def _report(game: Game) -> Json:
    """Return what --json prints. Until the round is over, `net` and the results of open hands are null."""
    seats = [
        {"net": net, "hands": [{"cards": hand.cards, "bet": hand.bet, "result": hand.result} for hand in hands]}
        for hands, _, net in game.seats
    ]
    return {"finished": game.finished, "legal": game.legal, "dealer": game.dealer, "seats": seats}
