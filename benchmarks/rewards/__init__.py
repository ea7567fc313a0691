"""Earning reward in Gymnasium's tabular worlds, beside tuned Q-learning."""
