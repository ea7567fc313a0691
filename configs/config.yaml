defaults:
  - cycle@cycle
  - world_model@world_model
  - planning@planning
  - safety@safety
  - memory@memory
  - language@language
  - neuromod@neuromod
  - self_model@self_model
  - body@body
  - optics@optics
  - stage@stage
  - arm@arm
  - isaac@isaac
  - baseline@baseline
  - llm: none
  - temperament: balanced
  - _self_

scenario: sorting  # a built-in's name, or a YAML file's path
episodes: null     # the run's length; null takes the scenario's
seed: 0            # every draw comes from (seed, life episode, stream)

out: null          # the results folder; null makes a dated one under outputs/
resume: false      # go on after the last finished episode in `out`
overwrite: false   # replace the results in `out`

brain: null        # opened if it exists, otherwise created; null is <out>/brain.db
brain_from: null   # start from a copy of this brain
learn: true        # false: each episode starts from the same brain, which is left unchanged

sim: mujoco        # or isaac, abstract (no physics), pddl, gymnasium, or your own as file.py:Class
robot: null        # an arm's URDF or USD file; null keeps the scene's own
robot_base: null   # [x,y,yaw] in metres and radians; null is where the scene's own stands
camera: auto       # raycast, or rtx (Isaac Sim only); auto takes the simulator's own
viewer: false      # open the simulator's window
video: false       # record <out>/video.mp4
realtime: false    # keep to the wall clock, and never wait for slow work

domain: null       # sim=pddl: the domain's file
problems: null     # and a problem's file, or a folder of them: one an episode
pddl:
  max_actions: 500   # in an episode, failed ones included
  max_ticks: 20000   # in an episode; the world waits while the agent thinks
  failure_rate: 0.0  # chance that an action which applies fails, and changes nothing

env: null          # sim=gymnasium: a registered environment, such as FrozenLake-v1
env_args: {}       # for gymnasium.make, such as env_args.is_slippery=false
gymnasium:
  max_steps: 200     # in an episode, unless the environment or env_args.max_episode_steps sets one
  max_ticks: 100000

agent: aci         # or random, tabular, linear, bandit, model, pymdp, llm, ideal; or file.py:Class
device: auto       # torch device of the neuromodulators: CUDA where there is one
disable: []        # modules to switch off, such as [causal,memory]
tick_hz: 10        # ticks of the mind in a simulated second, 5 to 20
planner: fast      # retired: there is one planner
replace: {}        # a part of the mind -> your own class for it, as file.py:Class

outputs:
  trace: true              # the tick trace, and the camera's view at each decision
  trace_megabytes: 200     # past this, the oldest episodes' traces and frames are deleted
  photos: true             # a few spectator's pictures of the first and the last episode
  picture_size: [480, 320] # of photos, video and the data set, in pixels
  tensorboard: false       # scores, transmitters and losses, in <out>/tensorboard
  dataset: false           # pictures, joints and actions in LeRobot's format, in <out>/dataset
