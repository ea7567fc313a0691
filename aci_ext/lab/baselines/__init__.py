"""Other agents, run through the same body and referee for comparison."""
