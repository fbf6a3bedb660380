"""Each piece of work, measured beside its baseline. docs/performance.md has the method and the figures."""
