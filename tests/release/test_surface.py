"""All that release 1.0.0 named or spelt is still there. Additions are free. Never edit the files in data."""

from dataclasses import asdict, is_dataclass
from enum import Enum
from typing import NamedTuple

import pytest

from blackjack.coach.grading import Kind
from blackjack.payout import Result
from blackjack.rules import Move
from bot.cli import main
from bot.services.learning.training import Topic
from bot.services.together.table_bets import Betting
from bot.settings import Settings
from bot.ui.kit import Action
from bot.ui.server_settings import Setting
from db import columns
from db.ledger import Entry
from tests.release import surface
from tests.release.released import SURFACE


def test_every_public_name_takes_the_calls_that_it_took():
    assert [problem for name, old in SURFACE["names"].items() for problem in surface.name_breaks(name, old)] == []


def test_console_commands_keep_their_flags_and_arguments():
    assert surface.line_breaks(SURFACE["console"], surface.console(main)) == []


def test_settings_keep_their_names_and_defaults():
    now = {name: repr(field.default) for name, field in Settings.model_fields.items()}
    assert SURFACE["settings"].items() <= now.items()
    assert not [name for name, field in Settings.model_fields.items() if field.is_required()]


@pytest.mark.parametrize("enum", [Action, Betting, Topic, Setting, Kind, Entry, Move, Result])
def test_values_that_live_in_buttons_and_rows_keep_their_spelling(enum):
    assert set(SURFACE["values"][enum.__name__]) <= {member.value for member in enum}


def begins_with(new, old):
    """Equal, but for fields that have been added at the end."""
    if is_dataclass(new):
        return old.items() <= asdict(new).items()
    if isinstance(new, tuple):
        kept = new[: len(old)] if hasattr(new, "_fields") else new
        return len(kept) == len(old) and all(map(begins_with, kept, old))
    return new == old


@pytest.mark.parametrize("column", ["moves", "rules", "outcome", "puzzle"])
def test_stored_text_means_what_it_meant(column):
    load = getattr(columns, f"load_{column}")
    assert [text for text, meant in SURFACE[column].items() if not begins_with(load(text), meant)] == []


def test_a_puzzle_is_written_as_it_was_because_its_text_is_the_key_of_a_drill():
    assert [columns.dump_puzzle(columns.load_puzzle(text)) for text in SURFACE["puzzle"]] == list(SURFACE["puzzle"])


PAIR = NamedTuple("Pair", [("a", int), ("b", int)])  # noqa: UP014


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        (lambda a, b=1: 0, lambda a, b=1, c=2, *, d=3: 0, False),
        (lambda a, *, b: 0, lambda a=0, c=1, b=2: 0, False),
        (lambda a, b=1: 0, lambda a: 0, True),
        (lambda a, b=1: 0, lambda a, c=1: 0, True),
        (lambda a, b=1: 0, lambda a, b: 0, True),
        (lambda a, b=1: 0, lambda a, b=2: 0, True),
        (lambda a, b=1: 0, lambda a, c=0, b=1: 0, True),
        (lambda a, b=1: 0, lambda a, *, b=1: 0, True),
        (lambda a: 0, lambda a, *, b: 0, True),
        (lambda a: 0, 5, True),
        (5, lambda: 5, True),
        (PAIR, NamedTuple("Pair", [("b", int), ("a", int)]), True),
        (Enum("Letter", "A B"), Enum("Letter", "A B C"), False),
        (Enum("Letter", "A B"), Enum("Letter", "A C B"), True),
    ],
)
def test_an_addition_is_told_from_a_break(old, new, broken):
    assert bool(list(surface.breaks(surface.describe(old), new))) == broken


def test_a_new_demand_breaks_only_an_old_command():
    old = ["/deal (type 1)", "/deal bet (type 3)"]
    assert surface.line_breaks(old, [*old, "/gift (type 1)", "!/gift to"]) == []
    assert surface.line_breaks(old, [*old, "!/deal bet"]) == ["!/deal bet"]
    assert surface.line_breaks(old, old[:1]) == old[1:]
