provider: none
model: gemma3:4b
host: http://127.0.0.1:11434
fallback_model: null     # tried when the first fails
fallback_host: null      # where the fallback runs, if elsewhere
timeout: 60.0            # wall seconds for one reply
threads: null            # the server's CPU threads for a reply; 1 is fastest on a busy machine
temperature: 0.3

lockstep: false          # wait for each reply at a set tick, so that runs repeat
due_ticks: 2             # in lockstep, from prompt to reply
sleep_wait: 15.0         # wall seconds that a headless run gives a reply at the reset
stale_after: 20.0        # simulated seconds after which a reply is dropped
max_failures: 3          # in a row; then the model is left alone for `rest_episodes`
rest_episodes: 5
log: null                # a file of replies: new ones are added, and known prompts answered from it
replay: false            # answer from the log alone, with no server

tokens: {condensed: 350, expanded: 600, dialogic: 800}
calm_below: 0.5          # arousal; between the two the mode stays as it was
aroused_above: 0.7
adversarial_every: 10    # prompts
buffer_size: 5           # thoughts
affect_gain: 0.3         # the most that recent thoughts can push valence or arousal
