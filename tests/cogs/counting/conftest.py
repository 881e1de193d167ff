from contextlib import closing

import pytest

from blackjack.counting import practice_shoe
from blackjack.shoe import ShuffledShoe
from bot.workers import Worker
from tests.cogs.counting.learner import Learner
from tests.support import cards


@pytest.fixture
async def ann(database):
    with closing(Worker("test")) as worker:
        yield Learner(database, worker)


def forget_shoes():
    """Every test draws the same seeds."""
    practice_shoe._cache.clear()


@pytest.fixture
def stack(monkeypatch):
    """The top of every lasting shoe: two other seats, the player and the dealer, twice, and then the draws."""

    def put(text):
        class Topped(ShuffledShoe):
            def card(self, index):
                return top[index] if index < len(top) else super().card(index)

        top = cards(text)
        monkeypatch.setattr("blackjack.counting.practice_shoe.ShuffledShoe", Topped)
        forget_shoes()

    yield put
    forget_shoes()
