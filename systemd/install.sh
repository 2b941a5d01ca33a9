#!/usr/bin/env bash
# Makes a Raspberry Pi boot into Mystery Table. See docs/install.md.
set -euo pipefail
umask 022

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--dry-run] [--uninstall] [--root DIR]

Installs this copy of Mystery Table as a kiosk, or upgrades to it. The data is always kept.

  --dry-run    print each step, and change nothing
  --uninstall  remove the kiosk, and bring back the console's login
  --root DIR   rehearse in a scratch folder: no packages are installed and nothing is started
END
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
home=/opt/mystery-table
data=/var/lib/mystery-table
units=(mystery-table.service mystery-table-web.service)
masked=(getty@tty1.service autovt@tty1.service ctrl-alt-del.target)
packages=(python3-venv python3-lgpio python3-spidev polkitd
          libegl1 libgles2 libgbm1 libgl1-mesa-dri libdrm2)
# Each file here, its mode, and where it goes.
files="\
mystery-table.service     644 /etc/systemd/system/mystery-table.service
mystery-table-web.service 644 /etc/systemd/system/mystery-table-web.service
console.py                644 $home/console.py
command.sh                755 /usr/local/bin/mystery-table
conf/users.conf           644 /etc/sysusers.d/mystery-table.conf
conf/shut-down.rules      644 /etc/polkit-1/rules.d/50-mystery-table.rules
conf/backlight.rules      644 /etc/udev/rules.d/90-mystery-table.rules
conf/no-login.conf        644 /etc/systemd/system/getty@.service.d/mystery-table.conf
conf/system.conf          644 /etc/systemd/system.conf.d/mystery-table.conf
conf/journal.conf         644 /etc/systemd/journald.conf.d/mystery-table.conf
conf/sysrq.conf           644 /etc/sysctl.d/99-zz-mystery-table.conf"

fail() { echo "install.sh: $1" >&2; exit "${2:-1}"; }

step() {
    echo "+ $*"
    if ! $dry; then "$@"; fi
}

# A step that only the running system can take.
live() {
    if [[ -z $root ]]; then step "$@"; else echo "(not in a scratch root) $*"; fi
}

system_fault() {
    if ! grep -qs "Raspberry Pi" "$root/proc/device-tree/model"; then
        echo "this is not a Raspberry Pi. To try the table here, use: make run"
    elif [[ -z $root && $(dpkg --print-architecture) != arm64 ]]; then
        echo "this system is 32-bit. Write Raspberry Pi OS Lite (64-bit) to the card."
    elif ! grep -qsE '^VERSION_CODENAME="?(bookworm|trixie)' "$root/etc/os-release"; then
        echo "this needs Raspberry Pi OS Bookworm or Trixie."
    elif [[ ! -f $root/boot/firmware/config.txt || ! -f $root/boot/firmware/cmdline.txt ]]; then
        echo "config.txt or cmdline.txt is not in /boot/firmware. Is the boot partition mounted?"
    elif [[ -L $root/etc/systemd/system/display-manager.service &&
            $(systemctl --root="${root:-/}" get-default) == graphical.target ]]; then
        echo "a desktop would hold the screen. First: sudo systemctl set-default multi-user.target"
    fi
}

# Built beside the one in use, so that an upgrade that fails leaves a table that works.
install_program() {
    local venv=$root$home/a
    [[ $(readlink "$root$home/current") != a ]] || venv=$root$home/b
    step mkdir -p "$root$home"
    # With the system's packages, because lgpio and spidev come from apt.
    step python3 -m venv --clear --system-site-packages "$venv"
    step "$venv/bin/pip" install --quiet --no-cache-dir --prefer-binary "$(dirname "$here")"
    step "$venv/bin/python" -I -c "import mystery_table.cli.run, mystery_table.cli.web"
    live sync
    step ln -sfn "${venv##*/}" "$root$home/next"
    step mv -T "$root$home/next" "$root$home/current"
}

install_files() {
    local file mode place
    while read -r file mode place; do
        step install -D -m "$mode" "$here/$file" "$root$place"
    done <<<"$files"
    step systemd-sysusers --root="${root:-/}" mystery-table.conf
    step install -d -m 750 "$root$data"
    live chown -R mystery-table: "$data"
}

configure_boot() {
    local boot=$root/boot/firmware
    if ! grep -qs '^dtparam=spi=on' "$boot/config.txt"; then
        # shellcheck disable=SC2016  # The dollar is sed's last line.
        step sed -i -e '$a [all]' -e '$a dtparam=spi=on' "$boot/config.txt"
    fi
    # Without this a Pi ignores the web pages' memory limit.
    if ! grep -qs 'cgroup_enable=memory' "$boot/cmdline.txt"; then
        step sed -i '1s/\s*$/ cgroup_enable=memory/' "$boot/cmdline.txt"
    fi
}

install_kiosk() {
    local fault upgrade=false
    fault=$(system_fault)
    if [[ -n $fault ]]; then
        $dry || fail "$fault"
        echo "A real run would stop here: $fault"
    fi
    [[ ! -f $root/etc/systemd/system/${units[0]} ]] || upgrade=true
    live apt-get update
    live env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${packages[@]}"
    install_program
    install_files
    configure_boot
    step systemctl --root="${root:-/}" enable "${units[@]}"
    step systemctl --root="${root:-/}" mask --force "${masked[@]}"
    live systemctl daemon-reload
    # A first install starts nothing: it may be running on the very console that the table takes.
    if $upgrade; then live systemctl try-restart "${units[@]}"; fi
    live sync
    if $upgrade; then
        ending="Upgraded. A game that was on the table is where it stood."
    else
        ending="Installed. Start the table with: sudo reboot
The screen will offer no login. Use SSH, or see 'Getting back in' in docs/install.md."
    fi
}

uninstall_kiosk() {
    local unit place
    for unit in "${units[@]}"; do
        if [[ -f $root/etc/systemd/system/$unit ]]; then
            live systemctl stop "$unit"
            step systemctl --root="${root:-/}" disable "$unit"
        fi
    done
    step systemctl --root="${root:-/}" unmask "${masked[@]}"
    while read -r _ _ place; do
        step rm -f "$root$place"
    done <<<"$files"
    step rm -rf "$root$home"
    live systemctl enable getty@tty1.service
    live systemctl daemon-reload
    ending="Removed. Reboot for the console's login. The games are still in $data."
}

dry=false root="" action=install_kiosk ending=""
while (($#)); do
    case $1 in
        --dry-run) dry=true ;;
        --uninstall) action=uninstall_kiosk ;;
        --root)
            [[ -d ${2:-} ]] || fail "--root needs a folder that exists." 2
            root=$(cd "$2" && pwd -P)
            root=${root%/}
            shift ;;
        -h | --help) usage; exit ;;
        *) usage >&2; fail "there is no option $1." 2 ;;
    esac
    shift
done
$dry || [[ -n $root || $EUID == 0 ]] || fail "run this with sudo."

$action
if $dry; then echo "That was a dry run: nothing was changed."; else echo "$ending"; fi
