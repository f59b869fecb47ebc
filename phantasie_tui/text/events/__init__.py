"""The referee's sentence for each event, by chapter."""
