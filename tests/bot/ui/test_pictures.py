from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from blackjack.cards import DECK, RANKS, SUITS
from bot.language.catalogue import available
from bot.ui.pictures.canvas import _STAND_INS, write
from bot.ui.pictures.cards import card_png


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def written(text, **options):
    image = Image.new("L", (400, 60))
    write(image, (100, 30), text, 30, "white", **options)
    return image


@pytest.fixture(scope="module")
def card_pngs():
    return {card: card_png(card) for card in (*DECK, None)}


def test_every_card_is_a_distinct_emoji_that_discord_accepts(card_pngs):
    assert len(set(card_pngs.values())) == 53
    for png in card_pngs.values():
        image = opened(png)
        assert len(png) <= 256 * 1024
        assert image.size == (128, 128)
        assert image.getpixel((0, 0))[3] == 0
        assert image.getpixel((64, 64))[3] == 255


@pytest.mark.parametrize("cards", [["A" + suit for suit in SUITS], [rank + "s" for rank in RANKS]])
def test_suits_and_ranks_differ_by_shape_alone_at_22_pixels(card_pngs, cards):
    def shape(card):
        # Red ink and black ink are both dark in the green channel.
        small = opened(card_pngs[card]).getchannel("G").resize((22, 22), Image.Resampling.LANCZOS)
        return small.point(lambda level: level < 128)

    for one, other in combinations(cards, 2):
        assert ImageStat.Stat(ImageChops.difference(shape(one), shape(other))).sum[0] >= 8, (one, other)


def test_signs_that_the_font_lacks_are_not_drawn_as_boxes():
    assert written("−5") not in (written("一5"), written("5"), written("+5"))
    assert written("10–500 ×2") == written("10-500 x2")


def test_long_text_shrinks_to_fit():
    assert written("−23,456,789.5", max_width=120).getbbox()[2] <= 222 < written("−23,456,789.5").getbbox()[2]


def test_every_languages_numbers_are_drawn_with_no_boxes():
    for say in available().values():
        assert say.signed_chips(12_345_675).translate(_STAND_INS).isascii(), say.code
