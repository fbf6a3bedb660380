"""Keeperlog: an event-sourced combat log. The Python API is `keeperlog.api`."""
