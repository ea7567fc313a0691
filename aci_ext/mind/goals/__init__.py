"""What the agent is trying to bring about, and how each goal ends."""
