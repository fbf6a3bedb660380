"""Moving, posture, fleeing and riding."""
