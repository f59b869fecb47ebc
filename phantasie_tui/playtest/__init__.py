"""Playing a whole adventure with copies of the party."""
