"""A player's terminal: what it shows, how that is laid out and painted, and its keys."""
