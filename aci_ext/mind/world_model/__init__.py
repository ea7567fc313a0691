"""What actions bring about, and what is worth finding out."""
