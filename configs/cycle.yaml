# Terms of a score, in units where a sure delivery is worth 1.
information_value: 0.3   # for each nat expected, and each later choice that is set right
novelty_value: 0.7       # retired: a probe is worth its information
inquiry_gain: 1.5        # on that, while a surprise about such a thing is unexplained
failure_cost: 0.15
second_cost: 0.007
leave_value: 0.6         # of leaving a thing that belongs nowhere it may go
service_value: 0.04      # of doing as a fully trusted speaker asks
recall_value: 0.05       # of similar cases, beside the beliefs
what_if_value: 0.04      # of testing an open counterfactual
suggestion_value: 0.03   # of a step that the monologue proposes
path_discount: 0.7       # for each later task on a path
probe_chance: 0.5        # with `efe` off: that it makes each probe of a thing

feedback_wait: 1.0       # seconds to wait for a verdict after a delivery, unless they have been later
verdict_patience: 8.0    # seconds after which a verdict that is owed is no longer expected
signal_wait: 0.2         # seconds to watch for signals after putting something down

workspace_words: 2048
workspace_half_life: 3.0 # seconds in which a thought's salience halves
max_candidates: 24
max_paths: 24            # beam width times depth

# The operation-count model of thinking time, so that runs repeat.
latency_share: 0.5       # of a tick
candidate_ms: 0.8
path_ms: 0.3
