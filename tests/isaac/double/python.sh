#!/usr/bin/env bash
# As Isaac Sim's: Python runs as a child, and every failure becomes exit code 1.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export PYTHONPATH=$here/site:$here/..
"${ISAAC_DOUBLE_PYTHON:-$here/../../../.venv/bin/python}" "$@" || exit 1
