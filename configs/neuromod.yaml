# Neuromodulation (docs/regulation.md). Levels run from 0 to 1, and times are simulated.

clamp:  # hold a transmitter at a level, for experiments; null leaves it free
  dopamine: null
  serotonin: null
  norepinephrine: null
  oxytocin: null
  testosterone: null
  histamine: null
  orexin: null

decay_seconds:  # time constant of each emitter's return to its baseline
  dopamine: 1.5
  serotonin: 5.0
  norepinephrine: 1.2
  oxytocin: 6.0
  testosterone: 5.0
  histamine: 2.0
  orexin: 2.0
affect_seconds: 2.0  # the same for affect
binding_seconds: 0.05  # how fast receptors fill and empty
tolerance_seconds: 60.0  # how fast their sensitivity follows a lasting level
tolerance: 0.3  # the share of a lasting level that they then cancel
energy_cost: 0.01  # for each unit that an edge carries, beyond its resting flow

waking_seconds: 300.0  # work until sleep pressure is full; idling counts half
sleep_below: 0.25  # histamine under this asks for a nap
wake_hold_seconds: 10.0  # after waking, no nap for this long times the orexin level
wander_above: 0.45  # serotonin, less half of norepinephrine's rise, must pass this

beam_width: 6  # these three hold at neutral levels
beam_depth: 3
attention_threshold: 0.2
resting_haste: 0.0  # for each open task, the chance that a detour costs one; time limits add to it

homeostasis:
  band_low: 0.25  # levels outside the band are penalised; histamine and orexin are exempt
  band_high: 0.75
  comfort: 0.15  # the restoring pull starts this far from the usual release
  window_ticks: 40  # one action of the actor is held, and judged, for this long
  volatility_weight: 1.0
  band_weight: 0.8
  performance_weight: 0.02
  exploration: 0.6  # standard deviation of the noise on the actor and on the edges
  learning_rate: 0.3
  fixed_setbacks: 0.15  # the share of bad verdicts that counts as usual, with homeostasis off
  edge_trigger: 1.0e-5  # edges learn online when a window's advantages vary by more than this
