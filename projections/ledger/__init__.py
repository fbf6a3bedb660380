"""Questions about a whole log, and the SQL tables that index it."""
