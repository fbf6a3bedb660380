"""The rules: commands, events, state, `decide` and `evolve`. No I/O, clock or prose."""
