"""Every command, a module for each group. Each reads its line, calls `line.end()`, and then applies the rules."""
