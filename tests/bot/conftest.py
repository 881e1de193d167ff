import pytest

from bot.services.workers import Lane
from tests.bot.hall import Hall
from tests.support import assert_audit_clean


@pytest.fixture
async def hall(database, clock, shoes):
    lane = Lane("grading")
    yield Hall(database, clock, shoes, lane)
    lane.close()
    await assert_audit_clean(database)
