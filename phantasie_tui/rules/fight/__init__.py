"""Blows, manoeuvres, abilities that fire by themselves, walking on the grid, and flight."""
