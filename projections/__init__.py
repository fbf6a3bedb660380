"""What is read, rebuilt from events alone."""
