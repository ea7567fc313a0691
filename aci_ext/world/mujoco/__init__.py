"""The embedded simulator: USD scenes in MuJoCo."""
