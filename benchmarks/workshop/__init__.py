"""The workshop's studies: ACI beside a random agent, Q-learning and an informed planner."""
