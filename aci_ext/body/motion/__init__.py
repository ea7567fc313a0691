"""Kinematics, collision-free routes, and the guard between them and the drives."""
