"""The memory graph: what it keeps, how it is recalled, and sleep."""
