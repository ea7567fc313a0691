"""Learning over a long life, line by line: `python -m benchmarks.life_study --help`."""
