#!/bin/sh
# Installs redis-server, chromium, firefox-esr, nginx or npm, unless it is on the PATH already.
set -eu
program=$1
has() { command -v "$1" >/dev/null; }

from_debian() {
    has apt-get || return 1
    [ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
    # A broken source of some other package need not stop us.
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$program" >/dev/null
}

from_conda_forge() {
    [ "$program" = redis-server ] || return 1
    for conda in micromamba mamba conda; do
        has $conda || continue
        $conda create -qy -p "$PWD/.tools" --override-channels -c conda-forge redis-server && return
    done
    return 1
}

from_homebrew() {
    has brew && brew install "${program%-server}"
}

has "$program" && exit
echo "Installing $program"
# Without root, ways that need no password come first.
if [ "$(id -u)" = 0 ]; then
    from_debian || from_conda_forge
else
    from_homebrew || from_conda_forge || from_debian
fi || {
    echo "Could not install $program: put it on the PATH, and run make again." >&2
    exit 1
}
