"""The SQL tables that index a store's logs."""
