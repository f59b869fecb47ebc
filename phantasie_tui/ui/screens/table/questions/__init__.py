"""The menus and questions behind the table's keys. Each ends in a command, and is imported when its key is pressed."""
