"""All that each release documented or spelt is still there. Additions are free. Never edit the files in data."""

import doctest
from dataclasses import asdict, is_dataclass

import pytest

from blackjack.rules import Rules
from db import columns, drills
from tests.release import surface
from tests.release.released import VERSIONS, recorded


@pytest.fixture(params=VERSIONS)
def held(request):
    return recorded(request.param, "surface")


@pytest.mark.parametrize(
    ("part", "lines_now"),
    [
        ("library", surface.library),
        ("console", surface.console),
        ("json", surface.json_keys),
        ("settings", surface.settings),
    ],
)
def test_documented_names_are_still_there(held, part, lines_now):
    assert surface.line_breaks(held[part], lines_now()) == []


def test_the_documented_examples_of_the_library_give_what_they_gave():
    runner = doctest.DocTestRunner(optionflags=doctest.IGNORE_EXCEPTION_DETAIL)
    for version in VERSIONS:
        examples = "".join(recorded(version, "surface")["examples"])
        runner.run(doctest.DocTestParser().get_doctest(examples, {}, version, None, 0))
    assert runner.tries and not runner.failures


def test_round_records_keep_their_keys(held):
    reports, warnings = surface.run_console("replay", "-", "--json", lines=[each["record"] for each in held["records"]])
    assert [report.get("dealer") for report in reports] == [each["dealer"] for each in held["records"]]
    assert warnings == ""


def test_a_released_migration_is_never_edited(held):
    now = surface.migrations()
    assert [number for number, digest in held["migrations"].items() if now.get(number) != digest] == []


def test_values_that_live_in_buttons_and_rows_keep_their_spelling(held):
    now = surface.enums()
    lost = [min((set(values).difference(enum) for enum in now), key=len) for values in held["enums"]]
    assert set().union(*lost) == set()


def begins_with(new, old):
    """Equal, but for fields that have been added at the end."""
    if is_dataclass(new):
        return old.items() <= asdict(new).items()
    if isinstance(new, tuple):
        kept = new[: len(old)] if hasattr(new, "_fields") else new
        return len(kept) == len(old) and all(map(begins_with, kept, old))
    return new == old


@pytest.mark.parametrize(
    ("kind", "load"),
    [
        ("moves", columns.load_moves),
        ("rules", columns.load_rules),
        ("spelling", Rules.spelt),
        ("outcome", columns.load_outcome),
        ("puzzle", drills.load_puzzle),
    ],
)
def test_stored_text_means_what_it_meant(held, kind, load):
    assert [text for text, meant in held[kind].items() if not begins_with(load(text), meant)] == []


def test_a_puzzle_is_written_as_it_was_because_its_text_is_the_key_of_a_drill(held):
    assert [drills.dump_puzzle(drills.load_puzzle(text)) for text in held["puzzle"]] == list(held["puzzle"])


def test_a_new_demand_breaks_only_an_old_command():
    old = ["/deal (type 1)", "/deal bet (type 3)"]
    assert surface.line_breaks(old, [*old, "/gift (type 1)", "!/gift to"]) == []
    assert surface.line_breaks(old, [*old, "!/deal bet"]) == ["!/deal bet"]
    assert surface.line_breaks(old, old[:1]) == old[1:]
