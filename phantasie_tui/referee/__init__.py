"""The command language, the one way in, undo, and events put into words."""
