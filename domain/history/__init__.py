"""Entries, and playing them again on a changed past. It reads and writes no store."""
