"""Pictures of a scene from NumPy alone, for machines with no renderer."""
