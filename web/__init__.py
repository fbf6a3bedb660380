"""The HTTP service and its page. No rules."""
