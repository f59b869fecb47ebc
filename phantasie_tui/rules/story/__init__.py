"""The part of the story that has rules: threads, with their deadlines and their worth."""
