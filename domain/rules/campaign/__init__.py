"""What passes from one fight to the next."""
