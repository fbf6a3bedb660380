"""The command line. No rules."""
