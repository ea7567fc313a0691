"""What the body can be asked to do."""
