"""Serving the players: the console's socket, SSH, join codes and throttles."""
