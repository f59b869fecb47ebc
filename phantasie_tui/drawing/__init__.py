"""Rows of text, wrapping and bars, for the console and the players alike."""
