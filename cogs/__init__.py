"""One package for each feature. docs/architecture.md says what goes in one."""
