"""Where an installed table keeps things."""

HOME = "/opt/mystery-table"
# Links to the copies of the program: the one in use, the last that worked, and one on trial.
CURRENT, PREVIOUS, TRIAL = f"{HOME}/current", f"{HOME}/previous", f"{HOME}/trial"
STATUS = f"{HOME}/upgrade.json"
DATA = "/var/lib/mystery-table"
REQUESTS = "/var/lib/mystery-table-upgrade"
UNPACKED = "/var/cache/mystery-table"
BOOT = "/boot/firmware"
UNITS = "/etc/systemd/system"
# Debian's own sign. It is in memory, so the reboot takes it away.
REBOOT_REQUIRED = "/run/reboot-required"

TABLE, WEB = "mystery-table.service", "mystery-table-web.service"
WATCHER, RECOVERY = "mystery-table-upgrade.path", "mystery-table-recover.service"
FIREWALL = "mystery-table-firewall.service"
