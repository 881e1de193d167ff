import discord
import pytest
import simcord

from bot.client import clock
from db.connection import open_database, sqlite_url
from tests.e2e.casino import Casino, new_bot
from tests.support import assert_audit_clean


@pytest.fixture
async def casino(tmp_path, shoes):
    """The real bot in a simulated server. Every test ends with an audit."""
    url = sqlite_url(tmp_path / "blackjack.db")
    async with open_database(url, clock=clock) as database:
        # Not simcord.run, which must be left in the context that entered it, as a fixture's teardown is not.
        env = simcord.Env(new_bot(database), settle_timeout=120)
        await env.start()
        casino = Casino(env, url, shoes)
        async with casino.reopened:
            yield casino
            await env.shutdown()
        env.bot.workers.close()
        env.raise_errors()
        await assert_audit_clean(database)


@pytest.fixture
def moderator(casino):
    role = casino.guild.create_role("moderators", permissions=discord.Permissions(manage_messages=True))
    return casino.guild.add_member(casino.env.create_user("moderator"), roles=[role])
