#!/bin/sh
# Mounts a USB stick for the table's user, or lets it go: stick.sh mount|release sda1
set -eu
mounts=/media/mystery-table
device=/dev/$2
place=$mounts/$2

if [ "$1" = release ]; then
    # The stick has usually gone already, and a copy may still have a file open on it.
    ! mountpoint -q "$place" || umount --lazy "$place"
    [ ! -d "$place" ] || rmdir "$place"
    exit
fi

# A disk that is in use elsewhere is not a stick. A Pi can boot from USB.
disk=$(lsblk --noheadings --nodeps --output PKNAME "$device")
if lsblk --noheadings --raw --output MOUNTPOINT "/dev/${disk:-$2}" | grep -v "^$mounts/" | grep -q .
then
    exit
fi

options=nosuid,nodev,noexec,noatime,umask=077,uid=$(id -u mystery-table),gid=$(id -g mystery-table)
kind=$(blkid --probe --match-tag TYPE --output value "$device")
# Sticks are pulled out without warning, so each is repaired before it is written to again.
case $kind in
    vfat) options=$options,utf8,flush; fsck.vfat -a "$device" || true ;;
    exfat) fsck.exfat -p "$device" || true ;;
    # Only Windows can repair NTFS, so one pull in mid-write would lock the backups away.
    ntfs) kind=ntfs3 options=$options,ro ;;
    *) exit ;;
esac
install -d -m 755 "$mounts"
# Only root can enter the bare folder, so nothing meant for the stick lands on the card.
install -d -m 700 "$place"
mount -t "$kind" -o "$options" "$device" "$place"
