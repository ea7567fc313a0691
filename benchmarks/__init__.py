"""Long studies, run from a checkout as `python -m benchmarks.NAME`. They are not in the wheel."""
