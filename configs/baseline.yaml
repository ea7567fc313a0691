# The agents that ACI is compared with (`agent=tabular` and so on). docs/lab.md has their tuning.

patience: 10             # objects that it tests on a surface, with no signal ever, before giving up
weigh: false             # it lifts each object first, to know its mass, until it once runs out of time
scenes: false            # it learns apart for each speaker and each look of the surfaces

# tabular
prior: 0.1               # Beta pseudo-counts on each side
retention: 0.85          # share of its counts that survives an episode
exploration: 0.0         # 0 is greedy with random ties; 1 is Thompson sampling

# tabular, in a world of facts and rewards: Q-learning
q_rate: 0.3
q_discount: 0.99
q_epsilon: 0.1           # share of its steps that are random; none with learn=false
q_initial: 0.0           # the value of what it has not tried

# tabular, over skills that take arguments: Q-learning, tuned on the workshop
steps_rate: 1.0
steps_discount: 0.9
steps_epsilon: 0.0
steps_initial: 0.1
steps_ignore: [colour, size]  # attributes by which it does not tell things apart

# linear
linear_retention: 0.95   # share of a verdict's weight that survives the next verdict
linear_penalty: 0.1      # on the squares of its weights

# bandit
bandit_history: 60       # the latest verdicts that it is trained on
bandit_passes: 2         # over them, for each episode
bandit_rate: 0.3
bandit_greed: 1000.0     # SquareCB's gamma: the higher, the less it explores

# model, and linear and bandit where a goal needs a plan
model_novelty: 0.3       # the draw of a rare fact, against that of an untried action
model_focus: 1.0         # how much sooner it tries an action, for each argument in an unmet goal
model_by_skill: true     # it explores each skill alike, and not each action

# pymdp
pymdp_prior: 0.5         # Dirichlet pseudo-counts of the feedback likelihood
pymdp_retention: 0.85
pymdp_preference: 10.0   # log preference for "accepted", in nats

# ideal
accuracy: 0.9            # of the feedback, as it is told
change_rate: 0.01        # chance a delivery that the rule is drawn anew

# llm
history: 120             # the latest deliveries shown in its prompt
reasoning: 300           # characters in which it may state the rule before it chooses
