"""Rounds, turns and declarations."""
