"""The default-mode loop, a file a stage."""
