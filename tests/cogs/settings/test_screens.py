"""The form for bet limits fits Discord's limits, in every language."""

from blackjack.rules import HIGHEST_LIMIT
from cogs.settings.screens import limits_form


def test_the_form_for_limits_fits(say):
    form = limits_form(say, "id", HIGHEST_LIMIT, HIGHEST_LIMIT)
    assert len(form.title) <= 45
    assert [len(field.text) <= 45 and len(field.description) <= 100 for field in form.children] == [True, True]
