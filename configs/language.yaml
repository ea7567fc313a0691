max_characters: 400    # a longer utterance is declined unread
min_confidence: 0.5    # an order heard less surely than this is read back for a yes or a no
prior_trust: 0.6       # the reliability expected of a speaker with no record
trust_drift: 0.005     # chance an episode that a speaker's reliability has changed
inquiry_episodes: 5    # how long a hypothesis that surprise opened stays open

# Expected prospective value of a goal: the first four add, the last four subtract.
epv_weights:
  utility: 0.5
  feasibility: 0.3
  alignment: 0.1
  novelty: 0.1
  risk: 0.1
  violation: 0.2
  effort: 0.05
  time: 0.05

# Recall by meaning, for questions only: a hub name, a folder, or null to search by words.
# `aci ask --download` fetches it once; a run never uses the network.
embedding_model: Xenova/all-MiniLM-L6-v2
recall_candidates: 400      # the most texts that one question embeds
