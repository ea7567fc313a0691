"""Seven transmitters, their homeostasis and affect."""
