"""python -m bot, for hosts that cannot put blackjack-bot on the path."""

from bot.host.cli import main

if __name__ == "__main__":
    main(prog_name="blackjack-bot")
