"""How a fight is likely to go, and how many foes make a fair one."""
