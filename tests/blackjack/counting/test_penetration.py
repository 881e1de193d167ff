from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from blackjack.counting.hi_lo import LastingShoe
from blackjack.counting.penetration import cut_card, read_share
from blackjack.shoe import StackedShoe


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_default_cut_is_that_of_the_practice_shoe(decks):
    first_cut = next(dealt for dealt in range(500) if LastingShoe(StackedShoe([]), decks, dealt).is_cut)
    assert cut_card(decks) == first_cut


@pytest.mark.parametrize(
    "given",
    [
        *(0.75, 75, 75.0, np.float32(0.75), np.int64(75), Decimal("0.750"), Fraction(3, 4)),
        *("75%", " 75 %\n", "75\u00a0%", "７５％", "75 Percent", "75", "0,75", ".75", "4.5/6", "4,5 / 6"),
    ],
)
def test_a_share_as_people_write_it(given):
    assert cut_card(6, given) == 234


@pytest.mark.parametrize(
    ("decks", "given", "cut"),
    [(6, "5/6", 260), (6, "66.7%", 208), (6, 0, 1), (6, "5%", 16), (1, 0.95, 49), (2, "1/2", 52), (6, 9, 28)],
)
def test_the_cut_is_at_the_nearest_card_and_allows_one_round(decks, given, cut):
    assert cut_card(decks, given) == cut


@pytest.mark.parametrize(
    ("cause", "values"),
    [
        ("is unclear; write a share", (1, 1.0, 4.5, "4,5", 8)),
        ("at most 95%", (0.96, 96, "100%", "6/6")),
        ("is a share, written as", (float("nan"), float("inf"), True, -0.5, "-75%", 101, 10**400, "1e999999999")),
        ("is a share, written as", ("", "deep", "7/6", "0/0", "1/0", "75%%", "7 5", [0.75], b"75")),
    ],
)
def test_a_bad_penetration_names_its_cause(cause, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^penetration.*{cause}"):
            cut_card(6, value)


def test_a_share_of_anything_else_may_be_small_or_whole():
    shares = [read_share("risk", given) for given in ("5%", 5, 0.05, "0.5%", 1e-5, "100%")]
    assert shares == [Fraction(1, 20)] * 3 + [Fraction(1, 200), Fraction(1, 100_000), 1]
    with pytest.raises(ValueError, match="risk: a bare 1 is unclear"):
        read_share("risk", 1)
