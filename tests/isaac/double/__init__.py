"""A test double of Isaac Sim 5.1 and 6.0, on real CPU PhysX. It holds none of NVIDIA's code.

`Kit(version)` puts `omni`, `carb` and `isaacsim` into this process. With this folder as
ISAAC_SIM_PATH, python.sh does the same for `aci run sim=isaac`. ISAAC_DOUBLE_VERSION picks
5.1 or 6.0, and ISAAC_DOUBLE_PYTHON a Python other than .venv's, such as one of those that
scripts/check-isaac-pythons makes.
"""
