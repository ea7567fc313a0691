"""From speech to trees. It knows the words of a scene, and nothing else of it."""
