#!/bin/sh
# Gives the tests a PostgreSQL server and a PgBouncer to start, if they are missing and that can be done without asking.
set -eu
missing=$(.venv/bin/python -c '
from tools.postgres import find_binaries, find_pgbouncer
print(*[name for name, found in (("postgresql", find_binaries()), ("pgbouncer", find_pgbouncer())) if not found])')
if [ -z "$missing" ]; then
    exit 0
elif [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
elif [ "$missing" != pgbouncer ] && command -v micromamba >/dev/null; then  # conda-forge has no PgBouncer
    micromamba create --yes --quiet --prefix "$PWD/.venv/postgres" --channel conda-forge postgresql
else
    echo "Some of the PostgreSQL tests cannot run. To include them: sudo apt-get install $missing" >&2
fi
