"""Vision on pictures from Mitsuba, a path tracer that shares no code with our camera."""
