"""Generated sentences get the hand that they were made from or a question, and never another hand."""

from collections import defaultdict

import pytest

from tests.bot.language.typed_hands import SPEECH, outcomes

SENTENCES = 600


@pytest.mark.parametrize("code", SPEECH)
def test_no_sentence_is_misread_and_most_are_answered(code):
    found = defaultdict(list)
    for outcome, line in outcomes(code, SENTENCES, seed=0):
        found[outcome].append(line)
    assert found["misread"] == []
    assert len(found["answered"]) > 0.8 * SENTENCES, found["refused"][:10]


def test_no_english_sentence_is_misread_for_a_player_of_another_language(say):
    assert [line for outcome, line in outcomes("en-US", 300, seed=1, typed_by=say.code) if outcome == "misread"] == []
