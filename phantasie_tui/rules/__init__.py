"""The records and the game. Immutable values go in; values and events come out."""
