"""A combat as each viewer may read it. Views get at the store only through these."""
