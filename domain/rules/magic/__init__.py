"""Spells, norito and lasting effects."""
