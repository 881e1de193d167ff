"""The blackjack-bot command. Each subcommand imports what it needs, so that the light ones start at once."""

import click

from bot.cli import coach, hosting, replay


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="blackjack-bot")
def main() -> None:
    """Blackjack for Discord, with an exact coach."""


for command in (*hosting.COMMANDS, replay.replay, *coach.COMMANDS):
    main.add_command(command)
