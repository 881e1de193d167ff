import pytest
from PIL import ImageDraw

from cogs.stats.pictures.bankroll import bankroll_png
from cogs.stats.pictures.player_card import player_card_png
from cogs.stats.service import PlayerCard, accuracy
from db.badges import Badge
from db.grades import ReportCard

CARD = PlayerCard(1, "Ann", 94.5, False, best_streak=12, daily_streak=0, badges=list(Badge), most_chips=3, best_play=1)


def test_the_card_follows_each_of_its_figures():
    changes = [{name: 0} for name in ("skill", "best_streak", "most_chips", "best_play")]
    changes += [{}, {"skill": None}, {"provisional": True}, {"badges": []}, *({"badges": [each]} for each in Badge)]
    assert len({player_card_png(CARD._replace(**change)) for change in changes}) == len(changes)


def test_the_card_and_the_graph_hold_no_letters(monkeypatch):
    written = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda self, at, text, *_, **__: written.append(text))
    player_card_png(CARD)
    bankroll_png([0, 25, -10], [0, -1, -2], 0)
    assert {"94.5", "31/31", "10"} <= set(written)
    assert [text for text in written if any(map(str.isalpha, text))] == []


@pytest.mark.parametrize(("best", "wrong", "percent"), [(0, 0, None), (0, 1, 0), (2, 1, 67), (999, 1, 99), (5, 0, 100)])
def test_only_a_faultless_record_is_100_percent(best, wrong, percent):
    assert accuracy(ReportCard(grades=[best, 0, 0, wrong])) == percent
