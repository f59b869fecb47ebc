"""A campaign on disk: TOML files, the lock, whole steps, history, and the content that ships with the program."""
