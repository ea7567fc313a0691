# Written by `python -m benchmarks.tuning`.
bandit:
  detector: [baseline.bandit_history=120, baseline.bandit_rate=1, baseline.bandit_passes=5, baseline.bandit_greed=1000]
  life: [baseline.scenes=true, baseline.weigh=true, baseline.bandit_history=120, baseline.bandit_rate=0.3]
  reversal: [baseline.bandit_history=40, baseline.bandit_rate=1, baseline.bandit_passes=2, baseline.bandit_greed=1000]
  sorting: [baseline.bandit_history=120, baseline.bandit_rate=0.3, baseline.bandit_passes=2, baseline.bandit_greed=1000]
  transfer: [baseline.bandit_history=120, baseline.bandit_rate=0.3, baseline.bandit_passes=5, baseline.bandit_greed=1000]
linear:
  detector: [baseline.linear_retention=0.97, baseline.linear_penalty=0.03]
  life: [baseline.scenes=true, baseline.weigh=false, baseline.linear_retention=0.97, baseline.linear_penalty=0.1]
  reversal: [baseline.linear_retention=0.92, baseline.linear_penalty=0.1]
  sorting: [baseline.linear_retention=1, baseline.linear_penalty=0.1]
  transfer: [baseline.linear_retention=0.92, baseline.linear_penalty=1]
model:
  life: [baseline.scenes=true, baseline.weigh=false, baseline.retention=0.9]
tabular:
  detector: [baseline.retention=1, baseline.exploration=0, baseline.prior=0.1]
  locks: [baseline.steps_initial=0.1, baseline.steps_epsilon=0, baseline.steps_rate=1]
  reversal: [baseline.retention=0.7, baseline.exploration=0, baseline.prior=0.1]
  sorting: [baseline.retention=0.85, baseline.exploration=0, baseline.prior=0.1]
  tower: [baseline.steps_initial=0.1, baseline.steps_epsilon=0.1, baseline.steps_rate=1]
  transfer: [baseline.retention=0.85, baseline.exploration=0, baseline.prior=0.5]
