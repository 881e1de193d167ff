"""Pictures, each a pure function that returns PNG bytes. They need no font or art files."""
