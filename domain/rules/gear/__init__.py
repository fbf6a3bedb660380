"""What is carried, worn, drawn and loaded."""
