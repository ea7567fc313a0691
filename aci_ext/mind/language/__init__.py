"""From words to goals, and from evidence to words."""
