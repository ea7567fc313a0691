"""What each tree does to the goals and lessons, and what is said back."""
