"""What a run can write for other tools."""
