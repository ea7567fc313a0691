# Written by `python -m benchmarks.tuning`.
bandit:
  detector: [baseline.bandit_history=120, baseline.bandit_rate=1, baseline.bandit_passes=5, baseline.bandit_greed=1000]
  life: [baseline.scenes=true, baseline.weigh=true, baseline.bandit_history=120, baseline.bandit_rate=0.3]
  reversal: [baseline.bandit_history=40, baseline.bandit_rate=1, baseline.bandit_passes=2, baseline.bandit_greed=1000]
  sorting: [baseline.bandit_history=120, baseline.bandit_rate=0.3, baseline.bandit_passes=2, baseline.bandit_greed=1000]
  transfer: [baseline.bandit_history=120, baseline.bandit_rate=0.3, baseline.bandit_passes=5, baseline.bandit_greed=1000]
causal:
  reversal: [memory.recency_episodes=3, memory.cases=10]
identity:
  advisers: [language.prior_trust=0.6]
linear:
  detector: [baseline.linear_retention=0.97, baseline.linear_penalty=0.03]
  life: [baseline.scenes=true, baseline.weigh=true, baseline.linear_retention=0.97, baseline.linear_penalty=0.1]
  reversal: [baseline.linear_retention=0.92, baseline.linear_penalty=0.1]
  sorting: [baseline.linear_retention=1, baseline.linear_penalty=0.1]
  transfer: [baseline.linear_retention=0.92, baseline.linear_penalty=1]
model:
  life: [baseline.scenes=true, baseline.weigh=true, baseline.retention=0.9]
  locks: [baseline.model_by_skill=true, baseline.model_novelty=0.03, baseline.model_focus=1]
  tower: [baseline.model_by_skill=false, baseline.model_novelty=0.3, baseline.model_focus=1]
surprise:
  reversal: [world_model.half_life=2]
tabular:
  detector: [baseline.retention=1, baseline.exploration=0, baseline.prior=0.1]
  locks: [baseline.steps_initial=0.1, baseline.steps_epsilon=0, baseline.steps_rate=1]
  reversal: [baseline.retention=0.7, baseline.exploration=0, baseline.prior=0.1]
  sorting: [baseline.retention=0.85, baseline.exploration=0, baseline.prior=0.1]
  tower: [baseline.steps_initial=0.1, baseline.steps_epsilon=0.1, baseline.steps_rate=1]
  transfer: [baseline.retention=0.85, baseline.exploration=0, baseline.prior=0.5]
