"""blackjack-bot doctor: proves a host's set-up, with no gateway login and no change to anything."""
