"""What a host does to a whole database: check, audit, back up and copy."""
