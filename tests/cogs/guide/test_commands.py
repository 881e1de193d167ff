"""/rules."""

from tests.e2e.casino import words


async def test_rules_are_taught_from_the_table(casino):
    classic, late, vegas = [
        words(await casino.slash(casino.ann, "rules", table=name)) for name in ("classic", "after-hours", "casino")
    ]
    assert "Split aces play like any hand" in classic
    assert "Not at this table: split, surrender, insurance" in late
    assert "hits a soft 17" in vegas
    await casino.slash(casino.bob, "table", rules="casino", min_bet=25)
    assert "Bet 25 to 500" in words(await casino.slash(casino.ann, "rules"))
