# Each null is worked out from the robot's file, as the comment above it says.

# The two longest branches of the first fork past the wrist. The joints above are the arm. Fingers
# with no mimic joint are coupled, and all other joints are held still.
fingers: null    # the two fingertips' links, as [left,right]
# By opening and closing the fingers' shapes: 9 mm behind the tips at their farthest.
tool: null       # a link or frame at the grasp point, with one axis along the fingers

# The next seven take one value for each joint of the arm, from the base on, or one for all.
# The pose nearest the work that hides least of the spawn area and the places from the camera.
home: null       # rad
# The file's, up to a turn each way and pi rad/s. With none, 2 rad/s and the effort to carry 2 kg.
# A USD file gives efforts as maxForce or urdf:limit:effort.
lower: null      # rad
upper: null      # rad
speed: null      # rad/s
effort: null     # N m
# From each joint's effort, speed and inertia, to trail by 0.05 s. The file's gains are not used.
# Gravity is off for the links, as under a real controller.
stiffness: null  # N m/rad
damping: null    # N m s/rad; keep damping / stiffness at body.drive_lag

# From the finger joints' effort and speed, up to 25 N and 0.25 m/s. With none, 20 N.
grip_force: null # N on each finger; for more, raise body.max_force too
grip_speed: null # metres of opening a second
# The less of what the grip holds and what the joints hold at full stretch, beside the arm's own
# weight. sim=abstract keeps to it too.
payload: null    # kg that the arm can carry; body.max_load caps it
