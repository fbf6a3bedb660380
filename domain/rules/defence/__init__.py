"""The answers to a hit: dodge, parry and cover."""
