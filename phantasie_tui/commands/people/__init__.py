"""The commands that make and train characters, that meet and hire others, and that keep the party."""
