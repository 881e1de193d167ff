"""The whole bot in virtual time, under faults that one seed chooses. See docs/chaos.md."""
