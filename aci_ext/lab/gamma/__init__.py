"""Γ: how far a fitted model of the self-trace beats writing the trace down."""
