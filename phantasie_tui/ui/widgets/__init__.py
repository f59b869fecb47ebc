"""The parts that screens are made of. Each draws itself as rows, and takes a key to its end at once."""
