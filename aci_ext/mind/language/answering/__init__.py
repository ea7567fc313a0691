"""Answers, each read from the scene or the record."""
