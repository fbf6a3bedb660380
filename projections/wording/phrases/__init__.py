"""One module for each area, whose `PHRASES` maps a name to its English and its Japanese."""
