"""What a combatant does when nobody plays it. Tactics only propose ordinary commands: the rules have the last word."""
