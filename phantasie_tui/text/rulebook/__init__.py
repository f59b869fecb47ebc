"""The rules in words. They are written once, in content/rulebook, for `help` and for docs/reference/rules.md."""
