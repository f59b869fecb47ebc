"""The console, a Textual app. docs/developers/console.md says how it is built."""
