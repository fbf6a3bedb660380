"""What could happen: options, dry runs and odds, all worked out by the rules' own functions."""
