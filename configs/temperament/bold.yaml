# Seeks novelty, discounts risk, dislikes delay, and moves faster.
baseline:  # resting levels
  dopamine: 0.64
  serotonin: 0.38
  norepinephrine: 0.5
  oxytocin: 0.45
  testosterone: 0.66
  histamine: 0.7
  orexin: 0.76
reward_sensitivity: 1.3  # scales the response to reward, progress and novelty
threat_sensitivity: 0.7  # and to failure, surprise and danger
