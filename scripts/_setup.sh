# Sourced by scripts/aci and scripts/test. `setup EXTRAS` makes $root/.venv if it needs making.

venv="$root/.venv"

fail() {
    echo "aci: $*" >&2
    exit 1
}

# The first Python 3.11 or 3.12 that can make an environment. ACI_PYTHON names one outright.
find_python() {
    local check='import ensurepip, sys; sys.exit(sys.version_info[:2] not in ((3, 11), (3, 12)))'
    local candidates=(python3 python3.12 python3.11 python /usr/bin/python3)
    candidates+=("${PYENV_ROOT:-${HOME:-}/.pyenv}"/versions/3.1[12]*/bin/python)
    [[ -z "${ACI_PYTHON:-}" ]] || candidates=("$ACI_PYTHON")
    for candidate in "${candidates[@]}"; do
        if "$candidate" -c "$check" >/dev/null 2>&1; then
            echo "$candidate"
            return
        fi
    done
    fail "Python 3.11 or 3.12 is needed, with its venv module (on Debian: apt install" \
        "python3-venv). Install one, or set ACI_PYTHON to its path."
}

# An environment is good for the files that it was installed from, at the place where it was made.
fingerprint() {
    { echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum
}

is_ready() {
    local extra current
    current="$(fingerprint)"
    [[ -x "$venv/bin/python" ]] || return 1
    for extra in ${1//,/ }; do
        [[ "$(cat "$venv/.aci-$extra" 2>/dev/null)" == "$current" ]] || return 1
    done
}

install_extras() {
    is_ready "$1" && return  # another process has just done it
    echo "aci: setting up $venv. This is done once, and takes a few minutes." >&2
    local made_at extra
    made_at="$(cat "$venv/.aci-root" 2>/dev/null || echo "$root")"
    if [[ "$made_at" != "$root" ]] || ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        "$2" -m venv --clear "$venv" >&2 || fail "could not make $venv."
    fi
    echo "$root" >"$venv/.aci-root"
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        -c constraints.txt -e ".[$1]") >&2 </dev/null ||
        fail "the installation failed, as pip says above. Run this again to carry on with it."
    for extra in ${1//,/ }; do  # last, so that a set-up that was cut short is done again
        fingerprint >"$venv/.aci-$extra"
    done
}

setup() {
    is_ready "$1" && return
    local python
    python="$(find_python)" || exit 1
    (
        # The lock is on descriptor 9: it lasts as long as this subshell, and a kill frees it.
        "$python" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)' || fail "could not lock $root."
        install_extras "$1" "$python"
    ) 9<"$root" || exit 1
}
