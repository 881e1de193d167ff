"""What the person who hosts the bot runs: the console, the doctor and the demo."""
