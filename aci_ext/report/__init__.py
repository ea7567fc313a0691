"""Offline pages and figures, made from run folders alone."""
