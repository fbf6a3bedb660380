"""A combat written out. Each export is a stream of pieces of text."""
