"""The commands of the story: threads, evenings, and looking things up."""
