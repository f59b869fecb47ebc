"""The book's main referee screen: its panes, its top line, and the questions behind its keys."""
