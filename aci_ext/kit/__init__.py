"""The Isaac Sim extension and its window."""
