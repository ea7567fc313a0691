out: null        # the results folder; null makes a dated one under outputs/
overwrite: false # replace the results in `out`
publish: null    # a Markdown file whose marked part is replaced by the chief figures
sections: []     # only these: startup physics scale planning devices endurance
clock: wall      # or cpu: the process's own time, for a busy machine; it leaves out disk waits

memories: [1000, 10000, 100000] # the sizes of the generated brains
physics_episodes: 8     # lived with each brain, to time all ticks
abstract_episodes: 150  # and to time the ticks that choose, sleep and save
cues: 500               # recalls from each brain, and from Soar
long_episodes: 2000     # the long run, which is compared with its first tenth
