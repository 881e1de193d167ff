import pytest

import blackjack
from blackjack.record import unknown_keys
from blackjack.rules import RULE_KEYS

SEAT = {"bet": 20, "moves": ["stand"]}
RECORD = {"cards": ["Th", "6s", "8d", "Ac", "4s"], "seats": [SEAT]}  # 18 against a soft 17, which would draw to 21


def with_key(key, in_seat=False):
    return RECORD | ({"seats": [SEAT | {key: True}]} if in_seat else {key: True})


def slips(key):
    """Other styles of the name, and each letter dropped, doubled, mistyped or swapped with the next."""
    camel = key[0] + key.title().replace("_", "")[1:]
    found = {key.upper(), key.title(), camel, f" {key} ", *(key.replace("_", gap) for gap in ("", "-", " "))}
    for at in range(len(key)):
        before, letter, after = key[:at], key[at], key[at + 1 :]
        found |= {before + after, before + 2 * letter + after}
        if len(key) > 4:
            found |= {before + "z" + after, before + after[:1] + letter + after[1:]}
    return found - {key}


def test_a_misspelt_rule_does_not_turn_a_loss_into_a_win():
    assert blackjack.replay(with_key("hit_soft_17")).seats[0].net == -20
    with pytest.raises(ValueError, match=r"no key 'hit_soft17'; did you mean 'hit_soft_17'\?"):
        blackjack.replay(with_key("hit_soft17"))


@pytest.mark.parametrize("key", [*RULE_KEYS, "table", "cards", "seed", "phrase", "seats", "bet", "balance", "moves"])
def test_any_slip_in_a_key_names_that_key(key):
    for slip in slips(key):
        with pytest.raises(ValueError, match=f"did you mean '{key}'"):
            blackjack.replay(with_key(slip, in_seat=key in ("bet", "balance", "moves")))


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("hit_soft_17", "h17 S17 soft_17 dealerHitsSoft17 stand_on_soft_17 hits_on_soft_17"),
        ("decks", "deck num_decks n_decks numberOfDecks deck_count"),
        ("surrender", "LS late_surrender allowSurrender surrender_allowed"),
        ("double_after_split", "DAS allow_das"),
        ("resplit_aces", "RSA"),
        ("play_split_aces", "hit_split_aces"),
        ("hole_card", "no_hole_card ENHC peek"),
        ("blackjack_pays", "blackjack_payout bj_pays"),
        ("max_hands", "max_splits"),
        ("min_bet", "minimum_bet"),
    ],
)
def test_a_common_name_for_a_rule_names_its_key(key, names):
    for name in names.split():
        with pytest.raises(ValueError, match=f"did you mean '{key}'"):
            blackjack.replay(with_key(name))


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (with_key("hit_soft_17", in_seat=True), r"'seats\[0\].hit_soft_17' belongs in the record"),
        (with_key("balance"), "'balance' belongs in a seat"),
        (RECORD | {"rules": {"hit_soft_17": True}}, "each rule as a key of the record"),
    ],
)
def test_a_key_in_the_wrong_place_is_told_its_place(record, cause):
    with pytest.raises(ValueError, match=cause):
        blackjack.replay(record)


@pytest.mark.parametrize("in_seat", [False, True])
def test_keys_that_resemble_none_are_ignored(in_seat):
    remarks = (
        "round dealt_at server tournament_id your_seat hinted timed_out note notes comment id name player label title "
        "date time tags source version meta net hands result dealer finished legal best stats speed "
        "state instance variance sender payout "
        "table_id seed_hash balance_after dealer_cards card_count expected _ 备注"
    )
    for key in [*remarks.split(), "", "x" * 5_000]:
        assert blackjack.replay(with_key(key, in_seat)) == blackjack.replay(RECORD), key


def test_unknown_keys_are_listed():
    line = '{"note": true, "round": 1, "cards": [], "seats": [{"bet": 10}, {"bet": 10, "name": "Ann"}, 3]}'
    assert unknown_keys(line) == ["note", "seats[1].name"]
    assert [unknown_keys(bad) for bad in ("", "[1]", b"\xff", "\ud800", '{"seats": 3}', "[" * 5000)] == [[]] * 6
