"""How each suspect's voice differs from the host's."""

from typing import NamedTuple


class Manner(NamedTuple):
    """Each figure is a multiple of the host's, except for the last three, which are 0 for her."""

    pitch: float
    # A longer throat resonates lower, and that is most of what tells a man from a woman.
    resonance: float
    pace: float
    # This is how far the pitch rises and falls within a sentence.
    melody: float
    loudness: float = 1
    # Every other pulse of the voice is weaker by this share, which is heard as gravel.
    gravel: float = 0
    # The pitch quavers by this share.
    quaver: float = 0
    # The pitch falls by this share from the first word to the last.
    droop: float = 0


MANNERS = (
    # A gruff old man.
    Manner(pitch=0.55, resonance=0.84, pace=0.97, melody=0.9, gravel=0.35, quaver=0.035),
    # A posh woman, who swoops.
    Manner(pitch=1.1, resonance=0.96, pace=0.88, melody=1.8),
    # A chirpy young man.
    Manner(pitch=0.78, resonance=0.92, pace=1.12, melody=1.6, droop=-0.12),
    # A quick woman.
    Manner(pitch=1.28, resonance=1.1, pace=1.2, melody=1.1),
    # A sleepy man.
    Manner(pitch=0.6, resonance=0.87, pace=0.8, melody=0.4, loudness=0.85, droop=0.18),
    # A woman who bellows.
    Manner(pitch=0.92, resonance=0.92, pace=1.02, melody=0.6, loudness=1.6, gravel=0.25),
    # A child.
    Manner(pitch=1.5, resonance=1.18, pace=1.0, melody=1.2),
    # A frail old woman.
    Manner(pitch=1.15, resonance=1.03, pace=0.86, melody=0.8, quaver=0.08),
)


def manner_of(voice: int) -> Manner:
    """A deck with more suspects than there are voices uses the voices again."""
    return MANNERS[voice % len(MANNERS)]
