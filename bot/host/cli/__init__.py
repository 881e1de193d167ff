"""The blackjack-bot command. Each subcommand imports what it needs, so that the light ones start at once."""

import codecs
import io
import os
import sys

import click

from bot.host.cli import hosting, replay
from cogs.coach import console

_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_PLAIN = dict(zip("♠♥♦♣−×·", "shdc-x|", strict=True))


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """For output whose encoding lacks a character, as a redirect on Windows lacks the suits."""
    assert isinstance(error, UnicodeEncodeError)
    return _PLAIN.get(error.object[error.start], "?"), error.start + 1


codecs.register_error("plainly", _plainly)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="blackjack-bot")
def main() -> None:
    """Blackjack for Discord, with an exact coach."""
    # Importing numpy starts a thread for each core, which a shared host may not allow and small matrices do not need.
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="plainly")


for command in (*hosting.COMMANDS, replay.replay, *console.COMMANDS):
    main.add_command(command)
