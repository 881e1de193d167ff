"""State in, message out. All text that players read is here."""
