#!/bin/sh
# Builds the source package in dist/, and from that a wheel. auditwheel checks that the wheel needs
# nothing but the C library, and tags it with the oldest Linux that can run it.
set -eu
built=$(mktemp -d)
trap 'rm -rf "$built"' EXIT
python -m build --no-isolation --outdir "$built"
auditwheel repair --wheel-dir dist "$built"/*.whl
mv "$built"/*.tar.gz dist/
