"""What reaches across chapters: time, travel, supplies, stocking, edits, handouts and the end of every step."""
