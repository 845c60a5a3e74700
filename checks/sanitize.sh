#!/bin/sh
# Builds the compiled modules with AddressSanitizer and UBSan, in a copy, and runs their tests on that build.
# Needs gcc on Linux, and the environment that `make test` builds.
set -eu
python=$PWD/.venv/bin/python
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files | tar -cT - | tar -xC "$copy"
cd "$copy"
flags="-fsanitize=address,undefined -fno-sanitize-recover=all"
CFLAGS=$flags LDFLAGS=$flags "$python" setup.py -q build_ext --inplace
export PYTHONPATH="$copy/service" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0
LD_PRELOAD=$(gcc -print-file-name=libasan.so) "$python" -m pytest -q --capture=sys \
    tests/solver tests/player tests/proofs/test_prover.py tests/proofs/test_quick_checker.py \
    -k "not out_of_memory and not contradicts"
