"""The legacy text format and referees' price lists: text to records and problems, and back. No file is touched."""
