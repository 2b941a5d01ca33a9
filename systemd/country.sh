#!/bin/sh
# With no country the radio may not see channels 12 and 13. UTC is in no country, and sets none.
zone=$(readlink /etc/localtime)
country=$(awk -v zone="${zone#*zoneinfo/}" '!/^#/ && $3 == zone { print $1 }' /usr/share/zoneinfo/zone.tab)
[ -z "$country" ] || exec iw reg set "$country"
