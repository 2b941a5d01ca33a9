"""Finds faults in the words on a screen, in any language."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from mystery_engine.phrase import Translator
from mystery_table.draw.painter import Painter
from mystery_table.views import Screen


def faults_of(painter: Painter, screen: Screen, translator: Translator) -> Iterator[str]:
    """Paints the screen at rest, and checks where the ink actually fell."""
    painter.paint(replace(screen, calm=True), translator, 0)
    inks = []
    for written in painter.written:
        words = translator(written.text)
        if written.block.cut:
            yield f"'{words}' is cut to {written.block.lines} in {written.room.size}"
        for image, place in written.lines:
            ink = image.get_bounding_rect(min_alpha=96).move(place.topleft)
            # A letter may lean out of its own box a little.
            slack = 2 + written.block.size // 8
            if ink and not written.room.inflate(slack, slack).clip(painter.area).contains(ink):
                yield f"'{words}' spills out of its place"
            inks.append((written, ink))
    for (one, ink), (other, other_ink) in combinations(inks, 2):
        if one is not other and ink.colliderect(other_ink):
            yield f"'{translator(one.text)}' overlaps '{translator(other.text)}'"
