"""Constraints on what the mind may choose."""
