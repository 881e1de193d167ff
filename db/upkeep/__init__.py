"""Jobs on a whole database: locking, upgrading, auditing, backing up, restoring and copying."""
