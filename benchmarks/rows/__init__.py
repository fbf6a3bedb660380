"""One module for each row. Its `measure(bench)` yields the figures."""
