"""Things and money: changing hands, trade, food, treasure, and what is kept when the dead are cleared away."""
