# The arm's body. docs/body.md explains each part.
control_hz: 50
skills: []              # your own skills, each as file.py:Class or package.module:Class
vision: null            # your own vision, named the same way

joint_speed: 0.7        # the usual top speed, as a share of each joint's limit
joint_acceleration: 6.0 # rad/s^2
drive_lag: 0.05         # seconds that the drives trail a moving target: damping / stiffness

max_load: 2.7           # kg; what is heavier, or beyond the arm's strength, is set down again
max_force: 60.0         # N on the hand at which the guard stops the arm
clearance: 0.003        # metres kept from what stands on the table, at the least
safety_clearance: 0.01  # metres kept from forbidden objects and keep-out boxes, at the least

retries: 2              # fresh looks and attempts after a missed or dropped object
fault_patience: 2.0     # seconds that a skill waits for a bad sensor to recover
