"""The keeper's own lines: setting up, rulings and free rolls."""
