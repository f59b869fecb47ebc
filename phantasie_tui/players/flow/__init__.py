"""What both faces share: what a player has been sent, his menu, his line and his link to the console."""
