#!/usr/bin/env bash
# Debian with a kernel and all of the table's packages, in FOLDER/root. The table is not in it yet.
# Usage: base.sh SUITE ARCHITECTURE FOLDER, as root and in a mount namespace of its own.
set -euo pipefail
suite=$1 arch=$2 folder=$3 root=$3/root
here=$(cd "$(dirname "$0")" && pwd)
read -ra packages < <(grep -hv '^#' "$here/packages.txt" "$here/../systemd/packages.txt" | xargs)
packages+=("linux-image-$arch")
[[ $arch != arm64 ]] || packages+=(firmware-brcm80211)
# A Pi 3's processor: QEMU's default also emulates pointer signing, which is many times slower.
[[ $arch == $(dpkg --print-architecture) || $arch != arm64 ]] || export QEMU_CPU=cortex-a53
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8

if [[ ! -d $root ]]; then
    rm -rf "$root.part"
    mkdir -p "$folder"
    # The initramfs is slow to make, so it is made once, below.
    # shellcheck disable=SC2016  # The hook's $1 is mmdebstrap's.
    INITRD=No mmdebstrap --variant=apt --architectures="$arch" --components=main,non-free-firmware \
        --include="${packages[*]}" --dpkgopt=force-confold \
        --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
        --essential-hook='mkdir -p "$1/etc/initramfs-tools"
            echo update_initramfs=no > "$1/etc/initramfs-tools/update-initramfs.conf"' \
        "$suite" "$root.part" ${MIRROR:+"$MIRROR"}
    mv "$root.part" "$root"
fi

# The rest is run again whenever a list of packages changes.
inside() { chroot "$root" env -u TMPDIR "$@"; }
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
cp --remove-destination /etc/resolv.conf "$root/etc/resolv.conf"
printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$root/usr/sbin/policy-rc.d"
mkdir -p "$root/boot/firmware"
inside apt-get update -qq
inside apt-get install -qq --no-install-recommends "${packages[@]}"

echo update_initramfs=yes > "$root/etc/initramfs-tools/update-initramfs.conf"
# Left alone, it would fit the initramfs to this computer's disk and swap.
printf 'RESUME=none\nFSTYPE=ext4\n' > "$root/etc/initramfs-tools/conf.d/mystery-table"
# It holds drivers for every server's network and disks, which a Pi must read and unpack at each boot.
install -m 755 /dev/stdin "$root/etc/initramfs-tools/hooks/mystery-table" <<'END'
#!/bin/sh
[ "$1" != prereqs ] || exit 0
# No rule here needs the list of known hardware, or an event for each driver.
rm -f "$DESTDIR"/usr/lib/udev/hwdb.bin
sed -i /--type=subsystems/d "$DESTDIR"/scripts/init-top/udev
cd "$DESTDIR"/usr/lib/modules/*/kernel
rm -rf net sound drivers/net drivers/gpu drivers/hid drivers/infiniband drivers/scsi/*/ drivers/ufs
rm -rf drivers/message drivers/firewire fs/btrfs fs/xfs fs/nfs* fs/f2fs fs/reiserfs fs/jfs
rm -rf drivers/ata drivers/clk/mediatek drivers/clk/qcom drivers/phy/qualcomm drivers/usb/typec
END
rm -f "$root"/boot/initrd.img-*
for kernel in "$root"/boot/vmlinuz-*; do
    inside update-initramfs -c -k "${kernel##*/vmlinuz-}"
done
# Unpacking a boot's drivers takes seconds. The card's download is no larger for this.
for modules in "$root"/usr/lib/modules/*; do
    find "$modules" -name '*.ko.xz' -exec unxz {} +
    inside depmod "${modules##*/}"
done
# A table has no use for these, and each takes the processor from it as it starts.
inside systemctl --quiet mask apt-daily{,-upgrade}.timer dpkg-db-backup.timer e2scrub_{all.timer,reap.service} \
    dev-{hugepages,mqueue}.mount sys-kernel-{config,debug,tracing}.mount sys-fs-fuse-connections.mount \
    modprobe@{configfs,efi_pstore,fuse}.service systemd-binfmt.service proc-sys-fs-binfmt_misc.automount
mkdir -p "$root/etc/systemd/system-generators"
for generator in gpt-auto hibernate-resume rc-local ssh system-update sysv tpm2; do
    ln -sf /dev/null "$root/etc/systemd/system-generators/systemd-$generator-generator"
done

if [[ $arch == arm64 ]]; then
    # Debian writes config.txt and cmdline.txt from these, with each new kernel too.
    printf 'ROOTPART=LABEL=mystery-root\nCMA=0\nCONSOLES="tty1"\n' > "$root/etc/default/raspi-firmware"
    echo 'quiet cgroup_enable=memory' > "$root/etc/default/raspi-extra-cmdline"
    inside apt-get install -qq --no-install-recommends raspi-firmware
    inside DEB_MAINT_PARAMS=configure /etc/kernel/postinst.d/z50-raspi-firmware
fi

# For the boot test, whose machine has no way to the internet. They are not put on the card.
rm -rf "$folder/debs"
mkdir -p "$root/debs"
inside apt-get install -qq --no-install-recommends --download-only --reinstall \
    -o Dir::Cache::Archives=/debs -o APT::Sandbox::User=root vsmartcard-vpcd iw busybox
mv "$root/debs" "$folder/debs"

inside apt-get clean
rm -rf "$root"/var/lib/apt/lists/* "$root/usr/sbin/policy-rc.d" "$root/etc/resolv.conf"
