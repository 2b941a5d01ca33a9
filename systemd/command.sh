#!/bin/sh
# `mystery-table` on an installed table. With sudo, it works on the table's own data.
program=/opt/mystery-table/current/bin/mystery-table
if [ "$(id -u)" != 0 ]; then
    echo "mystery-table: without sudo, this uses your own data and not the table's." >&2
    exec "$program" "$@"
fi
# As the table's user, so that the table owns what is stored, but able to reach your files.
exec setpriv --reuid mystery-table --regid mystery-table --init-groups \
    --inh-caps +dac_override --ambient-caps +dac_override \
    env HOME=/var/lib/mystery-table XDG_DATA_HOME=/var/lib \
    MYSTERY_TABLE_PIPER=/opt/mystery-table/piper "$program" "$@"
