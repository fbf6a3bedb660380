"""Damage, wounds, sanity and their healing."""
