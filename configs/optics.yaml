# The camera's flaws, in any simulator with physics.
depth_noise: 0.0   # metres at a range of 1 m, one standard deviation; it grows as the range squared
dropout: 0.0       # the share of the pixels at a jump in depth that have no depth
exposure: 0.0      # stops; each episode is brighter or darker by up to this
tint: 0.0          # each episode's light has up to this share more red and less blue, or the reverse
# The curves take the picture as linear, which that of camera=rtx is not.
tones: []          # each episode takes one of these curves: linear, srgb, reinhard, aces
calibration: 0.0   # metres by which the camera's stated pose misplaces the middle of its view
