"""The referee's terminal: starting in it, reading its keys, lending it out, and leaving it as it was."""
