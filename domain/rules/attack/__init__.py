"""Attacks in melee and at range, up to the hit that waits."""
