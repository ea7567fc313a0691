#!/usr/bin/env bash
# Runs `aci ARGS...` in NVIDIA's image.
set -e

# NVIDIA's own entry point starts with these two. The first stops unless the user has accepted.
"$ISAAC_SIM_PATH/license.sh" >&2
"$ISAAC_SIM_PATH/privacy.sh" >&2

# Not through python.sh, which turns every exit code into 1 and passes no signal on.
aci_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$ISAAC_SIM_PATH/setup_python_env.sh"
# Isaac Sim 6 leaves this archive, with torch, NetworkX and filelock, for a running Kit to add.
archive=$ISAAC_SIM_PATH/extsDeprecated/omni.isaac.ml_archive/pip_prebundle
[[ ! -d $archive ]] || PYTHONPATH=$archive${PYTHONPATH:+:$PYTHONPATH}
export PYTHONPATH=$aci_root${PYTHONPATH:+:$PYTHONPATH}
exec "$ISAAC_SIM_PATH/kit/python/bin/python3" -m aci_ext "$@"
