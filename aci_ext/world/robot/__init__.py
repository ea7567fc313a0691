"""Reads an arm from URDF or USD, works out what its file leaves unsaid, and stands it up."""
