#!/bin/sh
# Runs the quick tests at both ends of what pyproject.toml allows: its lowest bounds on this Python,
# and the newest packages on conda-forge's newest Python, built with clang if there is one.
# Each is installed from the last commit, by its git URL. Arguments go to pytest in place of the
# quick tests. Needs micromamba, mamba or conda, and the environment that `make test` builds.
set -eu
checkout=$PWD
[ $# -gt 0 ] || set -- $(make -s quick-tests)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
.venv/bin/python -m pip install --quiet --target "$scratch/uv" uv
rm -rf .tools/python
sh scripts/from_conda_forge.sh python
git clone --quiet . "$scratch/source"
ln -s "$checkout/.tools" "$scratch/source/"
ln -s "$checkout/examples/typescript/node_modules" "$scratch/source/examples/typescript/"
cd "$scratch/source"
PATH=$scratch/uv/bin:$checkout/.tools/bin:$PATH:/usr/sbin

# Takes a Python, a way to choose versions, and pytest's arguments.
test_on() {
    export VIRTUAL_ENV="$scratch/$2"
    uv venv --quiet --seed --python "$1" "$VIRTUAL_ENV"
    uv pip compile --quiet --resolution "$2" pyproject.toml --group build -o "$VIRTUAL_ENV/chosen"
    uv pip install --quiet -r "$VIRTUAL_ENV/chosen" --group test
    uv pip install --quiet --no-build-isolation --no-cache --no-deps "git+file://$scratch/source"
    shift 2
    "$VIRTUAL_ENV/bin/python" --version
    "$VIRTUAL_ENV/bin/pytest" -q --numprocesses 3 --dist worksteal "$@"
}

status=0
test_on "$checkout/.venv/bin/python" lowest-direct "$@" || status=1
if command -v clang >/dev/null; then
    export CC=clang CFLAGS="-Werror=unused-command-line-argument -Werror=unknown-warning-option"
fi
test_on "$checkout/.tools/python/bin/python" highest "$@" || status=1
exit $status
