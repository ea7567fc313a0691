# Work is counted in units of about a microsecond, so that runs repeat.
tick_work: 12000         # in each tick, at the usual width and depth of search
max_work: 120000000      # for one plan, after which it gives up
max_actions: 100000      # ways to apply the rules to the things at hand
max_states: 1500         # looked at in designing an experiment, or in looking ahead to reward
patience: 100            # experiments in a row that teach nothing, after which it gives up
horizon: 10.0            # later choices that a discovery is expected to serve
discount: 0.995          # of reward, for each step
