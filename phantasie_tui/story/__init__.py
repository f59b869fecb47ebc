"""What the campaign remembers of its story: links, search, pages about a name, and evenings."""
