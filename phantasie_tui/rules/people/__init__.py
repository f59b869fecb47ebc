"""Making people and monsters, seating, hiring and carrying them, and how they take the party."""
