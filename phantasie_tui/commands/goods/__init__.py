"""The commands for things and money, and for identifying what is found."""
