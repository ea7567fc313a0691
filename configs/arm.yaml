# Each null is worked out from the robot's file. docs/robots.md says how.
fingers: null    # the two fingertips' links, as [left,right]; the hand and the chain follow from them
tool: null       # a link or frame at the grasp point, with one axis along the fingers

# One value for each joint of the arm, from the base on, or one for all.
home: null       # rad
lower: null      # rad
upper: null      # rad
speed: null      # rad/s
effort: null     # N m
stiffness: null  # N m/rad
damping: null    # N m s/rad; keep damping / stiffness at body.drive_lag

grip_force: null # N on each finger
grip_speed: null # metres of opening a second
payload: null    # kg that the arm can carry; body.max_load also holds
