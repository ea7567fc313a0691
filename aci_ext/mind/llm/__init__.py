"""The optional language model: its client, the translator and the inner monologue."""
