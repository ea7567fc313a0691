half_life: 20.0          # episodes after which a failure, or a verdict of a contradicted rule, counts half
max_kinds: 400           # distinct verdicts kept; the oldest go first
max_cases: 5000          # the same, for each other question about a skill
rivals: 24               # rule sets that are kept for each question
sure_above: 0.8          # an attribute seen with less confidence is no evidence

# Before any evidence, a place either nearly always accepts a kind of thing or nearly never does.
reliability: 0.9         # how often a verdict is expected to be true
reliability_weight: 14.0 # in observations
no_place_prior: 0.03     # that a kind of thing belongs in no place
no_pattern_prior: 0.1    # that each place accepts it at a rate of its own
relation_prior: 0.15     # that it belongs in the place that it is like, where there is one
failure_prior: 0.15      # that a skill does not work on a kind of thing
slip_prior: 0.03         # that a skill fails though nothing is amiss

# Prior weights of the forms of hypothesis: the simpler, the higher.
forms:
  constant: 1.2
  attribute: 1.0
  one_value: 0.3
  conjunction: 0.3
  decision_list: 0.2
  pair: 0.1
  everything: 0.02
  hidden: 0.5            # an attribute decides that no action has shown yet

surprise_threshold: 0.7  # an outcome that was given less than 1 minus this is a surprise
change_prior: 0.02       # that the world changed, when something surprises
new_scene_prior: 0.5     # that a scene never met before has rules of its own
max_eras: 4              # rival accounts of which context holds now
max_contexts: 32         # kept for each question; that with the fewest cases goes first
retry_gap: 1.0           # wait before a failure is tested again, as a share of how long it has lasted

new_reading_weight: 0.5  # observations' worth of belief that a probe can show something new
schema_rate: 0.15        # how fast "which attribute matters" follows the evidence, per sleep
schema_gain: 6.0         # prior boost for an attribute that has always mattered
counterfactual_life: 5   # episodes for which an untested what-if is kept
