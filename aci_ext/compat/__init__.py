"""Glue for programs that were written against earlier releases."""
