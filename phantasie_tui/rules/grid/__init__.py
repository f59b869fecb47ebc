"""The battle grid: where everyone stands, and what follows from that. Nothing here hurts or casts."""
