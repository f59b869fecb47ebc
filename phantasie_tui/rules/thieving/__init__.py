"""What a thief does: pockets, locks, hiding and searching, and setting traps."""
