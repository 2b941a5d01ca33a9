#!/bin/sh
# alsa-utils starts every card 20 dB down. The table has a volume of its own, so the cards run at
# 0 dB, which is the most that does not distort.
for card in /proc/asound/card[0-9]*; do
    mixer() { amixer --card "${card##*card}" "$@"; }
    # USB speakers name their controls as they like. Other cards have switches that must be left.
    if [ -e "$card/usbid" ]; then names=.; else names='^(Master|PCM|Speaker|Headphone|Digital),'; fi
    mixer scontrols | sed "s/^[^']*//; s/'//g" | grep -E "$names" |
        grep -viE 'mic|capture|line|sidetone|gain|loop|boost' | while read -r control; do
        # Some count their decibels up from silence, or give none.
        mixer sset "$control" playback 0dB unmute | grep -qE '\[([5-9][0-9]|100)%\]' ||
            mixer --quiet sset "$control" playback 100% unmute
    done
done 2>/dev/null
exit 0
