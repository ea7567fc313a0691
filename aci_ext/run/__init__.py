"""One run: joins a world, a body and a mind, and writes the outputs."""
