import json
from dataclasses import fields, replace

import pytest
from hypothesis import given

import blackjack
from blackjack.record import play_record, unknown_keys, write_record
from blackjack.round import Wager
from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, HOUSE_RULES, TABLES, BlackjackPays, DoubleOn, Rules
from db.columns import dump_rules, load_rules
from tests.blackjack.any_rules import any_rules


def test_every_field_is_a_house_rule_or_a_limit():
    assert {field.name for field in fields(Rules)} == {"name", "min_bet", "max_bet", *(r.field for r in HOUSE_RULES)}


@given(any_rules)
def test_any_rules_come_back_from_a_spelling_a_column_and_a_record(rules):
    assert Rules.spelt(rules.spelling) == rules
    assert len(rules.spelling) <= 30
    assert ":" not in rules.spelling
    assert load_rules(dump_rules(rules)) == rules
    line = json.dumps(write_record(rules, bytes(32), "", [(Wager(100), [])]))
    assert play_record(line).view.rules == rules
    assert unknown_keys(line) == []


def test_spellings_never_change():
    assert [rules.spelling for rules in TABLES.values()] == list(TABLES)
    custom = replace(CASINO, decks=2, blackjack_pays="6:5", double_on="10-11", hole_card=False, min_bet=250)
    assert custom.spelling == "211123100110-25-500"
    assert Rules.spelt("00-10-500") == replace(CLASSIC, decks=1)  # from before the later rules


@pytest.mark.parametrize("text", ["", "vegas", "90-10-500", "09-10-500", "05-500-10", "0" * 40 + "-10-500"])
def test_other_text_spells_nothing(text):
    with pytest.raises(ValueError, match=r"no table|does not spell|limits"):
        Rules.spelt(text)


def test_resplitting_aces_follows_playing_them_unless_given():
    assert CLASSIC.resplit_aces is True
    assert Rules("mine", play_split_aces="false").resplit_aces is False
    assert not CLASSIC.overridden(play_split_aces=False).resplit_aces
    assert CASINO.overridden(play_split_aces=True).resplit_aces
    assert CLASSIC.overridden(play_split_aces=False, resplit_aces=True).resplit_aces
    assert CASINO.overridden(resplit_aces=True).overridden(decks=2, play_split_aces=False).resplit_aces
    assert replace(CLASSIC, play_split_aces=False).resplit_aces


def test_every_reader_of_rules_lets_resplitting_aces_follow():
    record = {"play_split_aces": False, "seed": "0" * 64, "seats": [{"bet": 10}]}
    games = (blackjack.deal(10, play_split_aces=False), blackjack.deal(10, "NHSA"), blackjack.replay(record))
    assert [game.round.view.rules.resplit_aces for game in games] == [False] * 3


@pytest.mark.parametrize(("table", "plays"), [("6D RSA", False), ("casino no RSA", True)])
def test_resplitting_that_shorthand_gives_stays_under_a_keyword(table, plays):
    rules = blackjack.deal(10, table, play_split_aces=plays).round.view.rules
    assert (rules.play_split_aces, rules.resplit_aces) == (plays, not plays)


@pytest.mark.parametrize("table", ["classic", "After Hours", "6D H17"])
def test_a_bad_keyword_is_named_however_the_table_is_written(table):
    with pytest.raises(ValueError, match="1 to 8 decks, not 99"):
        blackjack.deal(10, table, decks=99)


def test_choices_may_be_plain_text():
    rules = Rules("mine", blackjack_pays="6:5", double_on="9-11")
    assert rules.blackjack_pays is BlackjackPays.SIX_TO_FIVE
    assert rules.double_on is DoubleOn.NINE_TO_ELEVEN
    with pytest.raises(ValueError, match="blackjack_pays is 3:2, 6:5 or 1:1, not '2:1'"):
        Rules("mine", blackjack_pays="2:1")


def test_a_preset_is_known_by_how_it_plays():
    assert replace(CLASSIC, hit_soft_17=True, max_bet=9000).preset is CLASSIC
    assert CLASSIC.overridden(play_split_aces=False, surrender=True).preset is CASINO
    assert replace(CLASSIC, max_hands=1, insurance=False, double_after_split=False).preset is AFTER_HOURS
    for rule in HOUSE_RULES:
        for value in set(rule.values) - {rule.of(CLASSIC)}:
            assert (replace(CLASSIC, **{rule.field: value}).preset is None) == (rule.field != "hit_soft_17")


def test_stored_rules_load_with_1_and_0_for_yes_and_no():
    assert load_rules('["casino",true,4,false,true,true,6,100,5000]') == CASINO
    loaded = load_rules('["casino",1,4,false,true,true,6,100,5000,"3:2","any",true,0,true]')
    assert (loaded, loaded.hit_soft_17 is True, loaded.resplit_aces is False) == (CASINO, True, True)
