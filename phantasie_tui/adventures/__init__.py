"""The adventures that come with the program: which there are, and joining one to a campaign's map."""
