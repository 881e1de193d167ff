"""What a cog hands the client when it loads."""

from tests.e2e.casino import words


async def test_after_a_reload_buttons_reach_the_new_cog(casino):
    message, bot = await casino.deal("T 9 T 8"), casino.env.bot
    old = bot.cogs["SoloCog"]
    await bot.reload_extension("cogs.solo.cog")
    old.database = None  # so that a press which reached it would fail
    assert "You win 100" in words(await casino.press(casino.ann, message, "Stand"))


async def test_a_reload_leaves_one_of_each_timer_and_background_job(casino):
    bot = casino.env.bot
    old_jobs, timers = list(bot.cogs["CoachCog"].tasks), len(bot.timers.kinds["TablesCog"])
    for feature in ("coach", "tables"):
        await bot.reload_extension(f"cogs.{feature}.cog")
    await casino.env.settle()
    assert [job.cancelled() for job in old_jobs] == [True]
    assert len(bot.cogs["CoachCog"].tasks) == 1
    assert [each.changed.__self__ for each in bot.timers.kinds["TablesCog"]] == [bot.live_messages["table"]] * timers
