from bot.language.catalogue import PLACEHOLDER
from bot.play.refusals import Refusal
from bot.ui.errors import wording
from tests.bot.play.every_refusal import every_refusal


def test_each_refusal_is_given_the_values_that_its_sentence_names():
    refusals = list(every_refusal())
    assert len({each.reason for each in refusals}) > 80
    assert [each.reason for each in refusals if set(PLACEHOLDER.findall(each.reason)) != set(each.values)] == []


def test_a_value_is_written_as_its_name_says(say):
    refusal = Refusal("{player} {channel} {amount} {seconds}", player=1, channel=2, amount=50, seconds=50)
    assert wording(say, refusal) == "<@1> <#2> 5 50"
