"""What an area holds for those in it: doors, traps, darkness, weather, wanderers and the spells that lie on it."""
