"""The command language: tokens, arguments, names, completion, and writing a command."""
