"""A seeded bot that plays random fights, and the promises that are checked as it plays."""
