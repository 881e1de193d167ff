"""python -m tools.soak"""

import asyncio
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import click
from tqdm import trange

from db.connection import sqlite_url
from tools.loopback.server import Loopback
from tools.postgres import running_server
from tools.soak.run import Soak, SoakFailure


async def _soak(home: Path, database_url: str, kills: int, seed: int) -> None:
    async with Loopback() as discord:
        soak = Soak(discord, home, database_url, seed)
        try:
            for _ in trange(kills, unit=" kills", leave=False, disable=None):
                await soak.live_and_die()
            await soak.conclude()
        except SoakFailure as failure:
            raise click.ClickException(f"after {soak.counts['kills']} kills:\n{failure}") from None
    seen = soak.witness
    moves = Counter(move for seen_round in seen.rounds.values() for _, move in seen_round.moves.elements())
    figures = {
        **soak.counts,
        "rounds seen": len(seen.rounds),
        "table bets seen": sum(map(len, seen.bets.values())),
        "tournament results seen": len(seen.results),
        "moves seen": moves.total(),
        **{f"  {move}": times for move, times in moves.most_common()},
    }
    for name, count in figures.items():
        click.echo(f"{name:45}{count:9,}")
    click.echo("Nothing that a player saw was lost, every open round was finished, and the audit is clean.")


@click.command()
@click.option("--kills", type=click.IntRange(1), default=200, show_default=True)
@click.option("--postgres", is_flag=True, help="Use a throwaway PostgreSQL server in place of SQLite.")
@click.option("--seed", default=1, show_default=True, help="For the moments of the kills and the players' choices.")
def main(kills: int, postgres: bool, seed: int) -> None:
    """Kill the bot at random moments under solo, table and tournament load, and check that nothing is lost."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="blackjack-soak-")))
        url = stack.enter_context(running_server()).new_database() if postgres else sqlite_url(home / "soak.db")
        asyncio.run(_soak(home, url, kills, seed))


if __name__ == "__main__":
    main()
