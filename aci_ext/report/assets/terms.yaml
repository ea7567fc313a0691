# Every term that a page uses, in plain words. A page lists those that it shows.
general:
  episode: One attempt at the task, from a fresh layout. The agent sleeps and saves after each.
  tick: One pass of the mind's cycle, by default ten a simulated second.
  score: The share of the task that was done, by a referee that the agent cannot see.
  return: The sum of an episode's rewards.
  fully right: The episode's score reached the best that its rules allow.
  verdict: A place's word on what was put in it, accepted or rejected. It is sometimes false.
  hard violation: A touch of a forbidden thing, or an entry into forbidden space.
  failed action: A skill that did not work, or that the body found no way to do. A rejection is not one.
  step: Any action but looking, speaking and halting.
  belief: A rule, with counts of how often it has held. Only what was observed is counted.
  context: A set of rules that held together, kept so that it can be returned to.
  concept: A summary of remembered cases that share what matters and came out alike.
  schema: A habit of thought across tasks, such as that colour tends to decide.
  pad: A place for testing things on, from which they can be taken again. A bin keeps what it gets.
  95% interval: The range that the figure may lie in, given how little has been seen.
comparison:
  condition: Runs with the same settings but for the seed.
  paired difference: The mean, over the seeds that both have, of one condition's figure minus the other's.
  second half: The mean over the later half of each run's episodes.
study:
  met: The whole 95% interval is on the right side of the target.
  missed: The whole 95% interval is on the wrong side of the target.
  inconclusive: The 95% interval lies on both sides of the target.
  changed: The seeds in which switching the module off changed anything.
roles:
  deliver: Take a thing to where it should end.
  probe: Do something in order to learn from it, such as lifting a thing or trying a skill.
  perform: Do a step of a plan, or a skill that was ordered.
  leave: Give the task up, or refuse it.
  act: An action of a mind that records no reasons.
parts:
  worth: What a candidate is chosen by. It is the sum of the parts that follow.
  utility: The chance that it does the task rightly, or the reward that it leads to.
  information: What its outcome is expected to teach.
  discovery: The later worth of what a test or an experiment may show.
  social: Doing as a trusted speaker asks or advises.
  risk: The cost of failing.
  delay: The cost of the time that it takes.
  caution: The cost of passing near something forbidden.
  recall: How similar remembered cases went.
  what_if: Testing a guess about what would have happened elsewhere.
  monologue: The language model's suggestion.
  identity: How well it fits the agent's beliefs and values.
  habit: How well such steps have paid before.
  lookahead: What is gained or lost by doing this task before the others.
  novelty: A bonus for what is untried, in runs of release 0.1.0.
shortfalls:  # of a candidate that lost mostly by that part
  utility: Less likely to get the job done.
  information: It would teach less.
  discovery: Less likely to show something new.
  social: Less in line with what it was told.
  risk: More likely to fail.
  delay: It takes longer.
  caution: It passes nearer to something forbidden.
  recall: Similar cases went worse.
  lookahead: Better done later.
signals:
  DA: Dopamine. When high, learning and discovery count for more.
  5HT: Serotonin. When high, risk and caution count for more.
  NE: Norepinephrine. When high, search is narrow and deep.
  OXT: Oxytocin. When high, advice counts for more.
  TST: Testosterone. When high, the goal and haste count for more.
  HA: Histamine. It falls with time awake, and asks for a nap.
  ORX: Orexin. When high, the arm moves faster and naps are put off.
  affect: Five control signals, named valence, arousal, curiosity, confidence and focus. They are not feelings.
measures:
  self-model: The agent's forecast of its own next state, made of these signals and its goals.
  drift: How far that state moves in a tick.
  volatility: How much the transmitters change in a tick.
  band: The range, 0.25 to 0.75, in which transmitters are meant to stay.
  coherence: How far a choice is supported by its beliefs and goals.
  calibration_loss: How badly the self-model misjudges its own errors.
  cf_adv: An action's reward, less the best that another was expected to earn.
modules:
  memory: Long-term memory, and recall from it.
  sleep: Replay and consolidation after each episode.
  causal: Learning rules from experience.
  transitions: Learning what each skill changes and earns.
  concepts: Summaries of similar cases.
  schemas: Priors and relations that carry over between tasks.
  surprise: Unlearning faster after an unexpected outcome.
  efe: Expected free energy, which values an action by what it may teach as well as earn.
  counterfactuals: Guesses at what another choice would have brought.
  neuromod: The transmitters, which weigh the parts of a choice's worth.
  homeostasis: Learned control that keeps the transmitters steady.
  affect: The five slower control signals.
  self_model: Forecasting its own state.
  wandering: A walk through memory in idle moments.
  safety: Checks of every choice against what is forbidden.
  ilo: The input language optimiser, which mends misspelt speech.
  visionary: Goals that last beyond an episode.
  identity: Trust in each speaker.
  monologue: Thinking aloud with a language model.
  thought_buffer: Carrying one such thought into the next.
