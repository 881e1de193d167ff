from db import players, standings, titles
from db.titles import Title

GUILD, LAST = 2**63 + 1, 2**64 - 1


async def test_titles_add_up_by_server_and_equal_counts_share_a_place(database):
    for player_id in (1, 2, LAST):
        await database.write(players.lock_or_create, player_id)
    chips, play = Title
    for player_id, title in [(1, chips), (1, play), (2, play), (2, play), (LAST, chips), (404, chips)]:
        await database.write(titles.award, player_id, GUILD, title)
    await database.write(titles.award, 1, 5, chips)
    top = (await database.read(standings.ranking, standings.TITLES, 1, GUILD)).top
    assert [(row.player_id, row.place, row.details) for row in top] == [
        (1, 1, (1, 1)),
        (2, 1, (0, 2)),
        (LAST, 3, (1, 0)),
    ]
    assert await database.read(titles.held_by, 1) == (2, 1)
    assert await database.read(titles.held_by, 404) == (0, 0)
