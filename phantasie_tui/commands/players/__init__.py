"""The commands that invite the players, speak to them and trust them."""
