import random
from dataclasses import replace
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from PIL import Image

from blackjack.cards import DECK, RANKS
from blackjack.payout import Result
from blackjack.round import Wager, deal
from blackjack.rules import CLASSIC, EUROPEAN, TABLES
from blackjack.seat import Hand, Seat
from blackjack.shoe import ShuffledShoe
from blackjack.view import RoundView
from bot.language import ENGLISH
from bot.language.catalogue import available
from bot.ui.pictures.table import faces, pieces, scene, sprites, table_png
from db.looks import Back, Felt, Look
from tests.support import cards, dealt

MOST_BYTES = 36_000
WITH_SURRENDER = replace(CLASSIC, surrender=True)


def png(view, **look):
    return table_png(view, Look(**look), ENGLISH)


def pixels(picture):
    Image.open(BytesIO(picture)).verify()  # its checksums
    return np.asarray(Image.open(BytesIO(picture), formats=["PNG"]))


def played(shoe, moves="", rules=WITH_SURRENDER):
    now = dealt(rules, shoe)
    for move in moves.split():
        now = now.play(move)
    return now.view


def laid_out(dealer, hands, bet=100, insurance=0):
    """A view of any cards, legal or not. It is finished if the dealer has more than one."""
    hands = tuple(Hand(tuple(hand), bet, from_split=len(hands) > 1) for hand in hands)
    seat = Seat(bet, 10**12, hands, insurance=insurance)
    return RoundView(CLASSIC, tuple(dealer), (seat,), None if len(dealer) > 1 else 0, False)


def generated_views():
    chance = random.Random(1)
    for rules in list(TABLES.values()) * 8:
        now = deal(rules, ShuffledShoe(chance.randbytes(32), "", rules.decks), [Wager(rules.max_bet, 10**9)])
        yield now.view
        while not now.view.finished:
            now = now.play(chance.choice(now.view.legal()))
            yield now.view


def crowded_views():
    chance = random.Random(2)
    courts = [card for card in DECK if card[0] in "JQK"]  # they compress the worst
    for deck, hands, length in product((DECK, courts), (1, 2, 3, 4), (2, 3, 4, 6, 8, 11, 16, 21)):
        dealer = chance.choices(deck, k=min(length, 17) if deck is courts or length % 2 else 1)
        yield laid_out(dealer, [chance.choices(deck, k=length) for _ in range(hands)], 9_876_540, 4_938_270)


def test_every_picture_has_one_size_and_a_small_file():
    looks = [Look(None, felt, back) for felt, back in zip(Felt, Back, strict=True)]
    views = [*generated_views(), *crowded_views()]
    pictures = [table_png(view, looks[number % len(looks)], ENGLISH) for number, view in enumerate(views)]
    assert {pixels(picture).shape for picture in pictures} == {(500, 600)}
    assert max(map(len, pictures)) <= MOST_BYTES


@pytest.mark.parametrize("upcard", ["6", "A"])
def test_the_file_is_the_same_whatever_the_hole_card(upcard):
    assert len({png(played(f"9 {upcard} 7 {hole}")) for hole in DECK}) == 1


def test_a_back_shows_only_while_there_is_a_hole_card():
    def backs(view):
        return len({pixels(png(view, back=back)).tobytes() for back in Back})

    assert backs(played("T 9 7 T")) == len(Back)
    assert backs(played("T 9 7 T", "stand")) == 1
    assert backs(played("T 9 7", rules=EUROPEAN)) == 1


def test_each_felt_has_its_own_colour():
    pictures = [Image.open(BytesIO(png(played("T 9 7 T"), felt=felt))).convert("RGB") for felt in Felt]
    assert len({max(picture.getcolors())[1] for picture in pictures}) == len(Felt)


@pytest.mark.parametrize(
    ("shoe", "moves", "result"),
    [
        ("A 9 K 9", "", Result.BLACKJACK),
        ("T 9 T 9", "stand", Result.WIN),
        ("T 9 9 T", "stand", Result.PUSH),
        ("T 9 7 T", "stand", Result.LOSE),
        ("T 9 6 T K", "hit", Result.BUST),
        ("T 9 6 T", "surrender", Result.SURRENDER),
        ("T A 9 K", "insure", Result.PUSH),
        ("A A K K", "insure", Result.WIN),
        ("8 9 8 9 T 7 K", "split stand hit", Result.LOSE),
        ("8 9 8 9 7 7 K K", "split hit hit", Result.BUST),
    ],
)
def test_the_banner_follows_the_net(shoe, moves, result):
    view = played(shoe, moves)
    banner = pixels(png(view))[175:288, 125:475]
    grounds = {each: np.count_nonzero(banner == sign.ground) for each, sign in pieces.SIGNS.items()}
    assert max(grounds, key=grounds.get) is result


def test_outcomes_differ_by_shape_as_well_as_colour():
    assert len({sign.ground for sign in pieces.SIGNS.values()}) == len(Result)
    assert len({(pieces.banner(result, 180) != sprites.Ink.FELT).tobytes() for result in Result}) == len(Result)


@pytest.mark.parametrize("size", faces.SIZES)
def test_every_card_has_its_own_face(size):
    assert len({faces.card_sprite(card, size).tobytes() for card in DECK}) == len(DECK)


@pytest.fixture
def written(monkeypatch):
    texts = []

    def write(table, text, *how):
        texts.append(text)
        pieces.write(table, text, *how)

    monkeypatch.setattr(scene, "write", write)
    return texts


@pytest.mark.parametrize(
    ("shoe", "moves", "texts"),
    [
        ("A 9 6 T", "", ["9", "7/17", "10"]),
        ("A 9 6 T", "stand", ["−10", "19", "17", "10"]),
        ("6 9 5 T 9", "double", ["+20", "19", "20", "20"]),
        ("T A 9 5", "", ["11", "?", "5", "19", "10"]),
        ("T A 9 5", "insure", ["11", "−", "−5", "19", "10"]),
        ("T A 9 K", "insure", ["0", "21", "+", "+10", "19", "10"]),
        ("8 9 8 T 3 A K", "split double", ["9", "21", "20", "9/19", "10"]),
    ],
)
def test_totals_bets_and_insurance_are_written(written, shoe, moves, texts):
    png(played(shoe, moves))
    assert written == texts


def test_insurance_stays_open_with_no_hole_card(written):
    png(played("T A 9", "insure", EUROPEAN))
    assert written[1:3] == ["✓", "5"]


def test_the_hand_in_turn_is_framed():
    def framed_side(view):
        _, columns = np.nonzero(pixels(png(view))[250:475] == sprites.Ink.SHADE)
        return "left" if np.median(columns) < 300 else "right"

    assert framed_side(played("8 9 8 T 3 2", "split")) == "left"
    assert framed_side(played("8 9 8 T 3 2", "split stand")) == "right"


def test_every_languages_numbers_have_glyphs():
    for say in available().values():
        for character in say.signed_chips(-12_345_678_905) + say.signed_chips(10):
            assert character.isspace() or character in pieces._GLYPHS, say.code


def rank_corner(size):
    """The rows and columns of a card that hold its rank, clear of the round corner."""
    unit = size.width / 100 * (1.46 if size.width < faces.PLAIN_BELOW else 1)
    return slice(round(5 * unit), round(34 * unit)), slice(round(4 * unit), round(26 * unit))


def test_the_corner_that_is_checked_tells_the_ranks_apart():
    for size in faces.SIZES:
        corners = {faces.card_sprite(card, size)[rank_corner(size)].tobytes() for card in cards(" ".join(RANKS))}
        assert len(corners) == len(RANKS)


def test_no_rank_or_number_is_covered_or_cut_off(monkeypatch):
    sizes = {id(faces.card_sprite(card, size)): size for card in DECK for size in faces.SIZES}
    pasted = []

    def paste(table, piece, x, y, clear=sprites.Ink.FELT):
        alone = np.zeros_like(table)
        if size := sizes.get(id(piece)):
            rank = np.zeros_like(piece)
            rank[rank_corner(size)] = piece[rank_corner(size)]
            sprites.paste(alone, rank, x, y)
            pasted.append(("rank", alone))
        sprites.paste(table, piece, x, y, clear)

    def write(table, *what):
        alone = np.zeros_like(table)
        pieces.write(alone, *what)
        pasted.append(("number", alone))
        pieces.write(table, *what)

    monkeypatch.setattr(scene, "paste", paste)
    monkeypatch.setattr(scene, "write", write)
    for view in crowded_views():
        pasted.clear()
        picture, hands = pixels(png(view)), view.seats[0].hands
        assert [kind for kind, _ in pasted].count("rank") == len(view.dealer) + sum(len(hand.cards) for hand in hands)
        for kind, alone in pasted:
            assert np.array_equal(picture[alone > 0], alone[alone > 0]), (kind, len(hands), len(hands[0].cards))
