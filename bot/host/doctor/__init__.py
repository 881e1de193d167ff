"""blackjack-bot doctor: checks a host's set-up, with no gateway login and no change to anything."""
