"""The referee's terminal: reading its keys, lending it out, and leaving it as it was."""
