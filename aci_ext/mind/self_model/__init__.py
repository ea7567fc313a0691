"""The agent's model of its own state, and its stability."""
