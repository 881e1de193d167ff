"""The blackjack-bot command. Each subcommand imports what it needs, so that the light ones start at once."""

import io
import os
import sys

import click

from bot import features
from bot.host.cli import hosting, replay

_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="blackjack-bot")
def main() -> None:
    """Blackjack for Discord, with an exact coach."""
    # Importing numpy starts a thread for each core, which a shared host may not allow and small matrices do not need.
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a redirect on Windows would otherwise lack the suits


for commands in (hosting.COMMANDS, [replay.replay], *(module.COMMANDS for module in features.modules("console"))):
    for command in commands:
        main.add_command(command)
