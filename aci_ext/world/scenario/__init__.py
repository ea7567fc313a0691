"""Scenario files: reading, checking, and drawing an episode from them."""
