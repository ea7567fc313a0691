"""The Panda: sensors to percepts, intents to joint targets."""
