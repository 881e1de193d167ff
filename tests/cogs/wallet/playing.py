"""Stacked rounds, and the leaderboard that they lead to."""

WIN, LOSS, PUSH = "T T T 9", "T T 8 9", "T T 9 9"


async def all_time(casino, who):
    return await casino.press(who, await casino.slash(who, "leaderboard"), "All time")
