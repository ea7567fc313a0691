"""The only types that cross the walls between world, body and mind."""
