"""Warnings, visitors, teaching and questions about a life, through the real run loop."""
