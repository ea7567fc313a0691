# What Hydra's launchers are given by `aci sweep` and `aci ablate`.
defaults:
  - _self_
  - override hydra/launcher: joblib
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

jobs: []  # the names of the jobs that one worker is to do

hydra:
  output_subdir: null
  sweep:
    subdir: .
  job:
    chdir: false
