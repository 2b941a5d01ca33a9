#!/bin/sh
# alsa-utils starts every card 20 dB down. The table has a volume of its own, so the cards run at full.
for card in /proc/asound/card[0-9]*; do
    # A Pi's jack distorts above 0 dB. USB speakers often misstate their decibels.
    if [ -e "$card/usbid" ]; then level=100%; else level=0dB; fi
    for control in Master PCM Speaker Headphone Digital; do
        echo "sset $control playback $level unmute"
    done | amixer --quiet --card "${card##*card}" --stdin 2>/dev/null
done
exit 0
