"""What the rules work with: a line in play, its dice, the checklists, and `evolve`."""
