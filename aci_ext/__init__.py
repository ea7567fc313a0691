"""ACI: an always-on cognitive agent for robots."""

__version__ = "0.1.0"
