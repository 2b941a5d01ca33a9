#!/bin/sh
# The last thing run in the machine that a card is built in. No two copies may share a secret.
set -eu
# These would write theirs again as the machine stops.
systemctl stop NetworkManager systemd-random-seed systemd-timesyncd
journalctl --relinquish-var
rm -rf /var/lib/NetworkManager/* /var/lib/systemd/random-seed /var/lib/systemd/credential.secret \
    /var/lib/systemd/timesync/* /var/lib/dbus/machine-id /var/log/journal/* /etc/resolv.conf
# Linked tables start Mosquitto themselves, with their own key.
systemctl disable mosquitto
systemctl enable mystery-table-card.service
touch /etc/mystery-table-new-card
umount /etc/machine-id 2>/dev/null || true
: > /etc/machine-id
# Deleted files would otherwise still be in the image, and make it larger.
sync
fstrim /
