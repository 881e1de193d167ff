"""What the pictures share, and the card emojis. Each is drawn by a pure function, with no font or art files."""
