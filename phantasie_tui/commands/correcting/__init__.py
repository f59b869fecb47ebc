"""Changing an old step, and playing the later ones again."""
