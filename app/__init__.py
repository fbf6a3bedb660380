"""The application layer: who is asking, what they may do, and the handler of each line."""
