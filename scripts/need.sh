#!/bin/sh
# Installs redis-server, chromium, firefox-esr, nginx, promtool or npm, unless it is on the PATH.
# What is not installed for the whole system goes in .tools/bin, which must come first on the PATH.
set -eu
program=$1
has() { command -v "$1" >/dev/null; }
is_new_enough() { grep -qE "$1([7-9]|[1-9][0-9])\."; }

is_there() {
    [ "$program" = redis-server ] || { has "$program"; return; }
    (redis-server --version || true; valkey-server --version) 2>/dev/null | is_new_enough v=
}

# Before Debian 13 it comes only with Prometheus, and installing that would start a server.
unpack_promtool() (
    mkdir -p .tools/bin && cd .tools && apt-get download -qq prometheus &&
        dpkg-deb --fsys-tarfile prometheus_*.deb | tar -x --strip-components 2 ./usr/bin/promtool &&
        rm prometheus_*.deb
)

from_debian() {
    has apt-get || return 1
    [ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
    # A broken source of some other package need not stop us.
    $as_root apt-get update -qq || true
    if [ "$program" = redis-server ]; then
        apt-cache policy redis-server | is_new_enough ': [0-9]+:' || return 1
    elif [ "$program" = promtool ] && ! apt-cache show promtool 2>/dev/null | grep -q .; then
        unpack_promtool
        return
    fi
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$program" >/dev/null
}

from_conda_forge() {
    [ "$program" = redis-server ] && sh scripts/from_conda_forge.sh redis-server || return 1
    mkdir -p .tools/bin
    ln -sf ../redis-server/bin/redis-server .tools/bin/
}

from_homebrew() {
    [ "$program" = promtool ] && formula=prometheus || formula=${program%-server}
    has brew && brew install "$formula"
}

is_there && exit
echo "Installing $program"
# Without root, ways that need no password come first.
if [ "$(id -u)" = 0 ]; then
    from_debian || from_conda_forge
else
    from_homebrew || from_conda_forge || from_debian
fi && is_there && exit

if [ "$program" = redis-server ]; then
    echo "Could not install Redis 7.0 or later. Get it or Valkey from your system's packages or" \
        "from redis.io, or install micromamba, or set REDIS_URL. Then run make again." >&2
else
    echo "Could not install $program: put it on the PATH, and run make again." >&2
fi
exit 1
