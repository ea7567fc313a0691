# The self-model, and the reward, learning and wandering around it (docs/regulation.md).

drift_ticks: 10  # drift is the self state's displacement over this many ticks, per tick
drift_target: 0.005  # a forecast of this much drift calls for half of max_steadying
max_steadying: 0.5  # the largest share of a tick's change in levels and affect that is held back
predictor_ticks: 3  # the fewest ticks between the predictor's online steps
predictor_rate: 0.02
retention: 0.95  # the share of their evidence that the fitted models keep at each sleep
coherence_weight: 0.01  # these three make a candidate's `identity` term
alignment_weight: 0.01
drift_weight: 0.2
life_episodes: 5  # episodes to one beat of the life clock

competence:  # seconds of experiments for a goal that it has no plan for, where skills take time
  turn_seconds: 40.0  # before the other open orders have their turn
  hopeless_seconds: 120.0  # with no discovery, over two episodes or more, before it asks for help
  give_up_seconds: null  # a fixed limit for each goal in each episode

calibration:
  rate: 0.02  # of the running variance of prediction errors
  overconfidence: 4.0  # a squared error beyond this many variances is flagged...
  inflation: 0.5  # ...and inflates the variance by this share
  min_deviation: 1.0e-4
  tolerance: 0.002  # a larger error is an "error event", whose probability is scored
  prior_count: 1.0  # Laplace smoothing of the events' frequencies
  trusted_count: 50.0  # counts at which frequencies outweigh the model

stability:  # V = drift + volatility_weight * volatility + band_weight * band violation
  volatility_weight: 0.5
  band_weight: 0.5
  low: 0.005  # the band for V; the two weights adapt towards it
  high: 0.08
  rise: 0.005  # a class of action whose mean change of V is above this...
  history: 20  # ...over its last so many uses...
  patience: 3  # ...this many times running, starts a mitigation
  window_ticks: 10  # so does a mean V that rises for three windows of this length
  mitigation_ticks: 10

reward:
  weights:  # where the adaptive weights start
    coherence: 0.8
    drift: 0.6
    calibration_loss: 0.4
    volatility: 0.3
    band: 0.3
    cf_adv: 0.5
  targets:  # a weight adapts while its metric's mean is under half of this, or over twice it
    coherence: 0.9
    drift: 0.01
    calibration_loss: 0.15
    volatility: 0.01
    band: 0.005
    cf_adv: 0.02
  scale: 0.05  # on R_self, so that it stays smaller than the task reward
  safety_weight: 1.0
  energy_weight: 0.2
  adapt_ticks: 20
  adapt_exponent: 0.25
  min_weight: 0.05
  max_weight: 2.5
  performance_rate: 0.05  # PerfDelta's running mean
  performance_window: 200  # ticks, for its robust form...
  sparse_below: 0.15  # ...which is used when fewer of them than this carry a reward

learning:
  tick_share: 0.25  # of a tick, for online updates; the rest wait for a later tick or for sleep
  operations_per_ms: 20000.0  # turns an update's operation count into its cost
  habit_scale: 0.03  # the bound on the learned `habit` term
  habit_batch: 4  # finished actions to one update of the scoring head
  habit_rate: 0.1

wandering:
  step_seconds: 0.5  # between associations
  unsure_above: 0.9  # this much uncertainty starts a bout even when the mind is not calm
  savour_above: 0.1  # the valence at which a good memory is dwelt on
  max_steps: 6  # the ceilings against rumination: steps in a bout...
  max_savours: 2  # ...dwellings on one memory...
  max_negative: 2  # ...bad memories in a bout...
  max_visits: 2  # ...and arrivals at one memory in an episode
  rest_seconds: 3.0  # after a bout, or an interruption
