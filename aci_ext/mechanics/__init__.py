"""The kinematics and strength of any arm: the world stands one up by them, the body moves it."""
