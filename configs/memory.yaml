# The memory graph, recall and sleep. docs/memory.md explains each mechanism.

retention:
  target: 0.6            # share of ordinary memories kept; the threshold adapts to reach it
  sharpness: 3.0         # slope of the logistic from score to probability
  salience: 1.0          # this and the rest weigh z-scored features in the retention score
  novelty: 0.7
  task: 0.7
  duplication: 0.5
  cost: 0.1
cache_size: 64           # memories that were not kept stay recallable, up to this many
cache_episodes: 10       # and for this long
duplicate_cosine: 0.95   # an action this like an earlier one with the same outcome merges with it,
duplicate_episodes: 3    # if fewer episodes than this lie between them; 0 never merges

max_degree: 12           # edges at one node
kappa: 2.0               # |E| <= kappa |V| ln |V|
resident_nodes: 4000     # nodes held in RAM after a save; the rest are read when needed

cases: 10                # memories that one recall returns, at baseline breadth
index_window: 256        # newest memories scored for each attribute of the cue
recency_episodes: 20.0   # age at which a memory counts for 71%; it falls as 1 / sqrt(1 + age / this)
contradiction: 0.4       # share of its strength that a memory loses to a contrary outcome

concept_size: 6          # cases that make a concept
summary_size: 10         # cases that earn it a summary by the LLM
concept_variance: 0.5    # most variance of a concept's outcomes: 0 is unanimous, 1 a coin toss
routines: false          # recall long plans in place of a search; it has shown no gain
routine_repeats: 6       # retired: sequences of actions are planned
chapter_episodes: 20     # longest chapter of the narrative
stale_episodes: 50       # a memory older than this is pruned
prune_strength: 0.3      # if its strength is below this
