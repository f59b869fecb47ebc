"""What the players may see, and serving it to their terminals."""
