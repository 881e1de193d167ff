"""Finds every `Refusal(...)` in the source, with the sentences that it can carry and the values that it is given."""

import ast
from importlib import import_module
from pathlib import Path

from bot.language.language import Phrase
from bot.play.hooks import all_hooks
from bot.play.purses import Wallet
from bot.play.refusals import Refusal

ROOT = Path(__file__).parents[3]


def _sentences(node, module):
    if isinstance(node, ast.IfExp):
        return [*_sentences(node.body, module), *_sentences(node.orelse, module)]
    if isinstance(node, ast.Constant):
        return [node.value]
    named = getattr(module, getattr(node, "id", ""), None)
    return [named] if isinstance(named, Phrase) else []


def every_refusal():
    """Those that are handed on in a variable are found by their place: a module's constants, and each purse's."""
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        if calls := [call for call in calls if ast.unparse(call.func) == "Refusal"]:
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            named = {sentence for call in calls for sentence in _sentences(call.args[0], module)}
            yield from (Refusal(each) for each in vars(module).values() if type(each) is Phrase and each not in named)
            for call in calls:
                values = {keyword.arg: 10 for keyword in call.keywords if keyword.arg != "link"}
                yield from (Refusal(sentence, **values) for sentence in _sentences(call.args[0], module))
    yield from (Refusal(purse.NO_HINTS) for purse in (Wallet, *(each.purse for each in all_hooks() if each.purse)))
