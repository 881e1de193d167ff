"""An interaction that arrives twice acts once, and its repeat is not refused for what the first did."""

import pytest

from bot.play.invoker import Invoker
from bot.play.once import Repeated, once
from bot.play.refill import CannotPay
from cogs.solo import service as solo


async def test_a_repeat_of_the_deal_that_lost_the_last_chips_is_not_refused(database, shoes):
    def deal(interaction_id):
        return database.write(once, 1, interaction_id, solo.deal, Invoker(1), "500")

    shoes.stack("T T 8 A", "T T 8 A")  # the dealer's blackjack ends each round at once
    await deal(10**12)
    assert (await deal(10**12 + 1)).balance == 0
    with pytest.raises(Repeated):
        await deal(10**12 + 1)
    with pytest.raises(CannotPay):
        await deal(10**12 + 2)
