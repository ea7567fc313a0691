"""Other people: how far each is trusted, and what they advise."""
