"""The readers of other games' monsters. Each adds `Creature`s to the findings, and `converting` converts them."""
