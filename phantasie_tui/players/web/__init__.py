"""The players' page, and serving it."""
