"""The house rules, as small named guards and modifiers, and the actions that they govern."""
