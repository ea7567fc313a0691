# Every scoring weight is 1 at rest.
baseline:  # resting levels
  dopamine: 0.5
  serotonin: 0.5
  norepinephrine: 0.5
  oxytocin: 0.5
  testosterone: 0.5
  histamine: 0.7
  orexin: 0.7
reward_sensitivity: 1.0  # scales the response to reward, progress and novelty
threat_sensitivity: 1.0  # and to failure, surprise and danger
