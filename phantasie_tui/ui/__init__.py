"""The console: a thin Textual app, one table of actions, one stylesheet, widgets, and a file for each screen."""
