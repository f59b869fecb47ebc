"""Bringing records in from other files, and writing them out."""

PURPOSE = "Sharing"
