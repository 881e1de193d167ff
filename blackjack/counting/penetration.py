"""Where the cut card goes, read from a share as people write it."""

import re
from fractions import Fraction

from blackjack.cards import DECK
from blackjack.counting.hi_lo import usual_cut
from blackjack.rules import MAX_DECKS
from blackjack.text.normalise import fold

DEEPEST = Fraction(95, 100)
_NUMBER = r"(?:\d{1,3}(?:\.\d{0,30})?|\.\d{1,30})(?:e-\d\d?)?"  # Python writes 0.00001 as 1e-05
_SHARE = re.compile(rf"(?P<number>{_NUMBER}) ?(?:(?P<percent>%|per ?cent)|/ ?(?P<whole>{_NUMBER}))?")


def read_share(name: str, given: object, *, unclear_up_to: int = 1) -> Fraction:
    """Read the argument of this name as a share from 0 to 1, such as 0.75, 75, "75%" or "4.5/6".

    A bare number over 1 is a percentage. One from 1 to `unclear_up_to` could mean something else, and is refused.
    """
    found = _SHARE.fullmatch(fold(str(given)).replace(",", "."))
    if found:
        number = Fraction(found["number"])
        if 1 <= number <= unclear_up_to and not (found["percent"] or found["whole"]):
            raise ValueError(
                f'{name}: a bare {found["number"]} is unclear; write a share, as in 0.75, "75%" or "4.5/6"'
            )
        whole = Fraction(found["whole"] or (100 if found["percent"] or number > 1 else 1))
        if whole and number <= whole:
            return number / whole
    raise ValueError(f'{name} is a share, written as in 0.75, "75%" or "4.5/6", not {given!r:.20}')


def cut_card(decks: int, penetration: float | str | None = None) -> int:
    """Return how many cards are dealt before a shuffle. A round starts only while fewer have been dealt.

    `penetration` is the share of the shoe that is dealt, taken to the nearest card. None gives the cut of /count.
    """
    if penetration is None:
        return usual_cut(decks)
    share = read_share("penetration", penetration, unclear_up_to=MAX_DECKS)  # a small number could mean decks
    if share > DEEPEST:
        raise ValueError(f"penetration is at most {DEEPEST * 100}%, not {penetration!r:.20}")
    return max(1, round(share * decks * len(DECK)))
