"""What a combat is made of: data and its arithmetic, with no rule."""
