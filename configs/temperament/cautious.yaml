# Weighs risk more, novelty and delay less, and moves more slowly.
baseline:  # resting levels
  dopamine: 0.38
  serotonin: 0.66
  norepinephrine: 0.5
  oxytocin: 0.55
  testosterone: 0.35
  histamine: 0.7
  orexin: 0.62
reward_sensitivity: 0.8  # scales the response to reward, progress and novelty
threat_sensitivity: 1.3  # and to failure, surprise and danger
