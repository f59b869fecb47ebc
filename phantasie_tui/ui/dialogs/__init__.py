"""The questions behind the keys, each ending in a command."""
