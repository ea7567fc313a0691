"""Sweeps, ablations, baselines, statistics and benchmarks."""
