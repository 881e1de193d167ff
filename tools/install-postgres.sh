#!/bin/sh
# Gives the tests a PostgreSQL server to start, if there is none and that can be done without asking.
set -eu
if .venv/bin/python -c 'import sys, tools.postgres; sys.exit(tools.postgres.find_binaries() is None)'; then
    exit 0
elif [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql
elif command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$PWD/.venv/postgres" --channel conda-forge postgresql
else
    echo "PostgreSQL is not installed, so its tests cannot run. To include them: sudo apt-get install postgresql" >&2
fi
