"""The memory graph, the brain file, goals and speakers."""
