"""The console, a Textual app. docs/console.md says how it is built."""
