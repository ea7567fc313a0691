"""What the camera shows: objects, the colours of places, and what stands on the table."""
