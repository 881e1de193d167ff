import pytest

from bot.host.audit import audit
from bot.play.invoker import Invoker
from cogs.solo import service as solo
from db import rounds


async def test_a_round_of_an_unknown_format_is_never_replayed_as_this_one(database):
    round_id = (await database.write(solo.deal, Invoker(1), "10")).round_id
    await database.write(lambda tx: tx.run("UPDATE rounds SET format = 2"))
    with pytest.raises(ValueError, match="has format 2"):
        await database.read(rounds.find, round_id)
    assert ["has format 2" in problem for problem in (await audit(database)).problems] == [True]
