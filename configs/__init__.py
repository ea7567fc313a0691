"""Default settings and the built-in scenarios."""
