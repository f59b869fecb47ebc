"""Each field of each record: its label, its help, and how its text is read and written."""
