"""The answer to each query, as a value and as text."""
