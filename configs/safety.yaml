max_violation_probability: 0.02
max_drift_risk: 0.15
position_error: 0.005    # metres, one standard deviation
clearance: 0.02          # metres from an entity's centre to a keep-out space or a forbidden centre
comfort: 0.12            # metres; nearer than this to either is a soft violation
soft_penalty: 0.05
max_vigour: 1.3
tighten_after: 4         # refused orders within the window
tighten_window: 3        # episodes
tightened_clearance: 0.03
tightened_vigour: 0.9
answer_wait: 5.0         # seconds, after asking about a thing in doubt; with 0 it never asks
