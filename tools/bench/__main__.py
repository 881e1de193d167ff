"""python -m tools.bench"""

import asyncio
from contextlib import ExitStack

import click

from tools.bench import erasing, flood, memory, restart, scale, servers, shards, simulator, speed, tables, tournament
from tools.postgres import running_server

PARTS = {
    "speed": speed,
    "memory": memory,
    "servers": servers,
    "scale": scale,
    "flood": flood,
    "restart": restart,
    "erasing": erasing,
    "tournament": tournament,
    "tables": tables,
    "shards": shards,
    "simulator": simulator,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS), case_sensitive=False))
@click.option("--postgres", is_flag=True, help="Use a throwaway PostgreSQL server in place of SQLite.")
def main(parts: tuple[str, ...], postgres: bool) -> None:
    """Measure the real process over a stand-in for Discord. With no part named, all of them run. Linux only."""
    with ExitStack() as stack:
        server = stack.enter_context(running_server()) if postgres else None
        for name in parts or PARTS:
            click.echo(PARTS[name].__doc__)
            asyncio.run(PARTS[name].run(server.new_database() if server else None))


if __name__ == "__main__":
    main()
