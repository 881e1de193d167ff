"""The names and spellings that others depend on, described as JSON.

The recorder runs this file with a release's code on the path, so it imports nothing from the tests, and finds the
product's internals by name and not by module. Each `shown` says whether the user docs show a word.
"""

import doctest
import hashlib
import importlib
import inspect
import itertools
import json
import pkgutil
import random
import re
import sys
from dataclasses import asdict, fields, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

import click
from click.testing import CliRunner

import blackjack

_PACKAGES = ("blackjack", "bot", "cogs", "db")
_DEVELOPER_PAGES = ("architecture.md", "chaos.md", "performance.md")
_NEVER_STORED = ("Verdict",)  # the enums of text that are in no button id and no row
_RECORD = {"seats": [{"bet": 20, "balance": 30, "moves": ["stand"]}], "table": "casino", "min_bet": 5, "max_bet": 50}
_JSON_COMMANDS = {"advise": ["T 6", "T"], "edge": [], "indices": [], "replay": ["-"]}


@cache
def _modules():
    packages = map(importlib.import_module, _PACKAGES)
    found = [each for package in packages for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]
    return [importlib.import_module(each.name) for each in found if not each.name.endswith("__main__")]


def _defined():
    """What the product's modules define, without what they import."""
    for module in _modules():
        yield from (thing for thing in vars(module).values() if getattr(thing, "__module__", "") == module.__name__)


def _find(name):
    for thing in _defined():
        if getattr(thing, "__name__", "") == name:
            return thing
    raise LookupError(f"the product has no {name}. If it was renamed, give surface.py its new name")


def everything(_):
    return True


def shown_in(text):
    """A `shown` for this text."""
    return lambda word: bool(re.search(rf"(?<![\w-]){re.escape(str(word))}(?![\w-])", text))


def user_docs(checkout):
    pages = [page for page in (checkout / "docs").glob("*.md") if page.name not in _DEVELOPER_PAGES]
    return "\n".join(page.read_text("utf-8") for page in (checkout / "README.md", checkout / ".env.example", *pages))


def enums():
    """The values of each enum that buttons or rows spell out. Their names and modules are free to change."""
    found = [thing for thing in _defined() if inspect.isclass(thing) and issubclass(thing, StrEnum)]
    buttons = [enum for enum in found if enum.__base__.__name__ == "Action"]  # one set of ids, split by feature
    others = [enum for enum in found if enum not in buttons and enum.__name__ not in _NEVER_STORED]
    return sorted([member.value for enum in group for member in enum] for group in (buttons, *zip(others)))


def migrations():
    return {str(number): hashlib.sha256(sql.encode()).hexdigest() for number, sql in _find("migrations")().items()}


def _spellings():
    """For each kind of text in a column, samples and what they mean."""
    rules, columns = sys.modules[_find("Rules").__module__], sys.modules[_find("load_moves").__module__]
    casino, outcome, hand = rules.TABLES["casino"], _find("Outcome"), _find("HandOutcome")
    changes = [{rule.field: value} for rule in getattr(rules, "HOUSE_RULES", ()) for value in rule.values]
    changes.append({"hit_soft_17": False, "decks": 2, "max_hands": 3, "min_bet": 70})
    tables = [*rules.TABLES.values(), *[replace(casino, **change) for change in changes]]
    played = [columns.Played(*each) for each in itertools.product(rules.Move, (False, True), (False, True))]
    outcomes = [outcome((hand(("As", "Td"), 100, result, 250),), 50, 150) for result in _find("Result")]
    draw = _find("random_puzzle")
    kinds = [kind for kind in sys.modules[draw.__module__].Kind if kind != "insurance"]
    puzzles = [draw(random.Random(0), casino, kind) for kind in kinds]

    def meaning(table):
        return asdict(table) | {rule.field: rule.of(table) for rule in getattr(rules, "HOUSE_RULES", ())}

    return {
        "moves": {columns.dump_moves((each,)): [each] for each in played},
        "rules": {columns.dump_rules(each): meaning(each) for each in tables},
        "spelling": {each.spelling: meaning(each) for each in tables if hasattr(each, "spelling")},
        "outcome": {columns.dump_outcome(each): each for each in outcomes},
        "puzzle": {_find("dump_puzzle")(each): each for each in puzzles},
    }


def library(shown=everything):
    """A line for each name, keyword and attribute of `import blackjack`."""
    for name in filter(shown, blackjack.__all__):
        yield f"blackjack.{name}"
        if inspect.isfunction(function := getattr(blackjack, name)):
            for each in inspect.signature(function).parameters.values():
                if shown(each.name) and each.kind is not each.VAR_POSITIONAL:
                    yield f"blackjack.{name}({each.name}=)"
    game, chart = blackjack.deal(10, cards="T 9 6 8"), blackjack.chart()
    seat, advice = game.seats[0], blackjack.advise(game)
    results = {"game": game, "seat": seat, "hand": seat.hands[0], "advice": advice, "chart": chart}
    for label, result in (results | {"cell": chart.hard[12][0]}).items():
        yield from (f"{label}.{name}" for name in dir(result) if name not in dir(tuple) and shown(name))


def console(shown=everything, command=None, path="blackjack-bot"):
    """A line for each command, flag, argument and choice. A line that begins with ! is something required."""
    command = command or _console_command()
    yield path
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    # The docs show a house rule's flags by naming the rule.
    rules = [field.name for field in fields(_find("Rules")) if shown(field.name)]
    for each in command.params:
        if each in arguments:
            spellings = [f"argument {arguments.index(each) + 1}{'...' if each.nargs == -1 else ''}"]
        else:
            flags = [flag for flag in each.opts + each.secondary_opts if shown(flag) or each.name in rules]
            spellings = [flag if each.is_flag else f"{flag} VALUE" for flag in flags]
        for spelling in spellings:
            yield f"{path} {spelling}"
            yield from (f"{path} {spelling} = {choice}" for choice in filter(shown, getattr(each.type, "choices", ())))
        if each.required:
            yield f"!{path} {spellings[0]}"
    for name in filter(shown, getattr(command, "commands", ())):
        yield from console(shown, command.commands[name], f"{path} {name}")


def _console_command():
    return next(thing for module in _modules() for thing in vars(module).values() if isinstance(thing, click.Group))


def run_console(*arguments, lines=()):
    """Run a command that prints JSON. Returns each line of it, and the warnings."""
    result = CliRunner().invoke(_console_command(), arguments, input="\n".join(map(json.dumps, lines)))
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def _keys(value, shown, path):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, shown, f"{path}[]")
    elif isinstance(value, dict):
        for key in filter(shown, value):
            yield f"{path}.{key}"
            yield from _keys(value[key], shown, f"{path}.{key}")


def json_keys(shown=everything):
    """A line for each key that a command prints with --json."""
    records = [_RECORD | {"cards": ["Th", "9s", "6d", "8c"]}, {"seats": "none"}]
    for name, arguments in _JSON_COMMANDS.items():
        if name in _console_command().commands:
            printed, _ = run_console(name, *arguments, "--json", lines=records)
            yield from sorted({key for line in printed for key in _keys(line, shown, f"{name} --json ")})


def _records(shown):
    """Round records that use every key between them, each with how it plays."""
    rules = {field.name: field.default for field in fields(_find("Rules"))[1:] if shown(field.name)}
    records = [rules | _RECORD | {"seed": "1" * 64, "phrase": "lück"}, _RECORD | {"cards": ["Th", "9s", "6d", "8c"]}]
    printed, _ = run_console("replay", "-", "--json", lines=records)
    return [{"record": record, "dealer": report["dealer"]} for record, report in zip(records, printed, strict=True)]


def settings(shown=everything):
    """A line for each, with its default."""
    found = {name.upper(): field.default for name, field in _find("Settings").model_fields.items()}
    return [f"{name}={found[name]}" for name in filter(shown, found)]


def slash(commands, shown=everything, path=""):
    """Lines like those of `console`, for the commands as they are registered with Discord."""
    for each in commands:
        name = f"{path} {each['name']}" if path else f"/{each['name']}"
        if shown(each["name"] if path else name):
            yield f"{name} (type {each['type']})"
            yield from (f"{name} = {choice['name']}" for choice in each.get("choices", ()) if shown(choice["name"]))
            yield from (
                f"{name} in {key} {n}" for key in ("contexts", "integration_types") for n in each.get(key) or ()
            )
            if each.get("required"):
                yield f"!{name}"
            yield from slash(each.get("options", ()), shown, name)


def metrics(samples, shown=everything):
    """A line for each metric and each of its labels."""
    named = [(re.sub("_(bucket|count|sum)$", "", sample.name), sample.labels) for sample in samples]
    lines = {name for name, _ in named if shown(name)}
    return sorted(
        lines | {f"{name}{{{key}}}" for name, labels in named for key in labels if shown(name) and shown(key)}
    )


def line_breaks(old, new):
    """Lines that are gone, and new demands made of an old command."""
    new = set(new)
    gone = [line for line in old if line not in new and not line.startswith("!")]
    commands = {line.removesuffix(" (type 1)") for line in old if " " in line or line.startswith("/")}
    demands = [line for line in new - set(old) if line.startswith("!")]
    return gone + [line for line in demands if any(line.startswith(f"!{command} ") for command in commands)]


def describe(checkout):
    """All that can be told with no running bot."""
    docs, library_page = user_docs(checkout), checkout / "docs/library.md"
    library_docs = library_page.read_text("utf-8") if library_page.exists() else ""
    examples = doctest.DocTestParser().get_examples(library_docs.replace("```", ""))
    library_code = [each.source for each in examples] + re.findall("`(.+?)`", library_docs)
    shown = shown_in("\n".join(re.findall(r"```.*?```|`[^`]+`", docs, re.DOTALL)))
    return {
        "library": list(library(shown_in("\n".join(library_code)))) if library_docs else [],
        "examples": [f">>> {each.source}{each.want}" for each in examples],
        "console": list(console(shown)),
        "json": list(json_keys(shown)),
        "records": _records(shown),
        "settings": settings(shown_in(docs)),
        "migrations": migrations(),
        "enums": enums(),
        **_spellings(),
    }


if __name__ == "__main__":
    print(json.dumps(describe(Path(sys.argv[1]))))
