"""Reading the reference values that are kept beside these tests."""

import csv
from pathlib import Path

from blackjack.rules import HOUSE_RULES, Rules


def reference(name):
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def rules_of(row):
    given = {rule.field: rule.read(row[rule.field]) for rule in HOUSE_RULES if rule.field in row}
    return Rules("reference", play_split_aces=False, **given)


def row_id(row):
    return " ".join(list(row.values())[:11])
