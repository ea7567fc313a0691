"""The one file that holds all that an agent has learned."""
