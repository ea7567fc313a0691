out: null        # the results folder; null makes a dated one under outputs/
resume: false    # go on in `out`, without redoing finished runs
overwrite: false # replace the results in `out`
workers: null    # runs at a time; null is one for each core

sim: abstract    # or mujoco, isaac, or your own world as file.py:Class
seeds: 20        # paired seeds for each line
seed: 0          # the first of them
life_seeds: 5    # at most so many for `life` and Γ, which take minutes a seed
modules: []      # study only these modules, each left out in turn
sections: []     # only these: modules targets baselines life stages understanding gamma llm control
scenario: null   # study this scenario, and not the built-in ones
measure: null    # what a module is judged by, such as score or failed_actions; null takes its own
from_episode: 1  # modules and baselines are judged from this episode on
episodes: null   # the length of every run; null takes each line's own
disable: []      # modules that stay off in every run
keep_runs: false # keep each run's folder, with its brain and trace
publish: null    # a Markdown file whose marked part is replaced by the tables
brief: false     # publish the headline, and of the other lines only those that are not met
