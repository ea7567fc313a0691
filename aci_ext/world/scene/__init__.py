"""USD scenes and objects, read the same way for every simulator."""
