"""The story: threads, and what the chronicle keeps."""
