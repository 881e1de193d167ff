"""The use cases that features share: dealing, moving and settling a stored round. No Discord."""
