# Prim paths, for a USD scene that has no aci:role marks. Each replaces the marks of its kind.
robot: null       # the prim that holds the robot's links and joints
camera: null      # the robot's camera
spawn_area: null  # objects appear within this prim's footprint
bins: []          # each place is named after its prim: /World/LeftBin is left_bin
surfaces: []
lids: []          # each under its bin
drawers: []
handles: []       # each under its drawer
buttons: []
