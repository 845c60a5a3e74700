#!/bin/sh
# Installs a package such as redis-server=7.2.4 in .tools/redis-server-7.2.4, unless it is there.
set -eu
folder=$PWD/.tools/$(echo "$1" | tr = -)
[ -d "$folder/bin" ] && exit
for conda in micromamba mamba conda; do
    command -v $conda >/dev/null || continue
    $conda create -qy -p "$folder" --override-channels -c conda-forge "$1" >&2 && exit
done
exit 1
